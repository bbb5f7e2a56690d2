import { run } from "mlir-lab";
import { describe, expect, test } from "vitest";
import { mlirLab } from "../support/command.js";

const ir = `// Two lines, so that a place in the input
// differs from one in the pipeline.
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r = arith.addi %x, %zero : i32
  return %r : i32
}`;

const said = ({ diagnostics }) =>
  diagnostics.map(
    ({ severity, file, line, column, message, notes }) =>
      `${file}:${line}:${column}: ${severity}: ${[message, ...notes.map((note) => `${note.column}: ${note.message}`)].join("\n")}`,
  );

describe("a mistake in a pipeline is shown there", () => {
  test.each([
    ["builtin.modul(cse)", "error", /^<pipeline>:1:1: error: .*did you mean 'builtin.module'/],
    ["func.func(cse)", "error", /^<pipeline>:1:1: error: .*'builtin.module\(func.func\(...\)\)'/],
    ["builtin.module(cse,func.fun(cse))", "ok", /^<pipeline>:1:20: warning: .*mean 'func.func'/],
    [
      "builtin.module(cse,canonicalize{max-iterations=x})",
      "error",
      /^<pipeline>:1:1: error: .*bad value\n20: the pass is here\n.*'x' value invalid/,
    ],
    [
      "builtin.module(func.func(canonicalize{top-dwn=true}))",
      "error",
      /^<pipeline>:1:1: error: .*no such option top-dwn\n26: /,
    ],
    ...["func.func(cse", "[cse", '"cse', "'cse"].map((value) => [
      `builtin.module(inline{op-pipelines=${value}})`,
      "error",
      /^<pipeline>:1:1: error: cannot add 'inline.*\n16: /,
    ]),
  ])("%s", async (pipeline, status, message) => {
    const result = await run({ ir, pipeline });
    expect([result.status, said(result)]).toEqual([status, [expect.stringMatching(message)]]);
  });
});

describe("with only a pipeline", () => {
  const pipeline = "builtin.module(canonicalize)";

  test("options of the driver get a warning, unless they are the defaults", async () => {
    const options = { fold: false, dce: true, topDown: true, maxIterations: 10 };
    expect(said(await run({ ir, pipeline, options }))).toEqual([
      expect.stringMatching(/warning: .*no effect: fold \(--no-fold\), topDown \(--top-down\);/),
    ]);
    expect(said(await run({ ir, pipeline, options: { fold: true } }))).toEqual([]);
  });

  test("maxRewrites limits each pass", async () => {
    const stopped = await run({ ir, pipeline, options: { maxRewrites: 0 } });
    expect([stopped.status, said(stopped)[0]]).toEqual([
      "not-converged",
      expect.stringContaining("raise maxRewrites"),
    ]);
    expect((await run({ ir, pipeline, options: { maxRewrites: 1 } })).status).toBe("ok");
  });
});

test("raising maxRewrites raises the limit of a pass that follows patterns", async () => {
  // Each negation folds to itself, which the driver takes for a change.
  const twisting = `%a = arith.negf %b : f32\n%b = arith.negf %a : f32\n"t.use"(%a) : (f32) -> ()`;
  const result = await run({
    ir: twisting,
    patterns: "",
    pipeline: "builtin.module(canonicalize)",
    options: { fold: false, maxRewrites: 30_000, allowUnregisteredDialects: true },
  });
  expect(said(result)[0]).toContain("did not converge in 30000 steps");
});

describe("a script that only registers a pass", () => {
  const job = {
    ir,
    script: `export default ({ ctx }) => ctx.registerPass("mine", () => {});`,
    pipeline: "builtin.module(mine)",
  };

  test("is told that the driver folded first", async () => {
    const result = await run(job);
    expect(said(result)).toEqual([expect.stringMatching(/note: .*folding.*--pipeline-only/)]);
    expect(result.output).not.toContain("arith.addi");
  });

  test("runs the pipeline alone with pipelineOnly", async () => {
    const result = await run({ ...job, options: { pipelineOnly: true } });
    expect([result.status, said(result)]).toEqual(["ok", []]);
    expect(result.output).toContain("arith.addi");
  });

  test("is warned if that leaves patterns out", async () => {
    const script = `export default ({ patterns }) => patterns.add("arith.addi", () => false);`;
    const result = await run({ ir, script, options: { pipelineOnly: true } });
    expect(said(result)).toEqual([expect.stringMatching(/warning: the patterns are not applied/)]);
  });
});

test("the command takes a long flag with one dash, as MLIR's messages spell it", async () => {
  const input = `${ir}\n"my.op"() : () -> ()`;
  const refusal = await mlirLab(["run", "-"], { input });
  const [advice] = /-+allow-unregistered-dialect/.exec(refusal.stderr);
  const { code, stdout } = await mlirLab(["run", "-", advice, "-pipeline-only"], { input });
  expect([code, stdout]).toEqual([0, expect.stringMatching(/arith\.addi.*my\.op/s)]);
});

describe("the warning that a folder came first", () => {
  const pdll = (text, patterns) => run({ ir: text, patterns, patternLanguage: "pdll" });
  const zeroIsNeutral = `Pattern Neutral {
    replace op<arith.addi>(x: Value, op<arith.constant> {value = attr<"0 : i32">}.0) with x;
  }`;

  test("stands at an op of the input", async () => {
    expect(said(await pdll(ir, zeroIsNeutral))).toEqual([
      expect.stringMatching(/^<input>:5:8: warning: .*replaced this 'arith.addi'.*--no-fold/),
    ]);
  });

  test("stands at the pattern if a step created the op", async () => {
    const patterns = `${zeroIsNeutral}
    Pattern Make => replace op<arith.maxsi>(x: Value, y: Value) with op<arith.addi>(x, y);`;
    expect(said(await pdll(ir.replace("addi", "maxsi"), patterns))).toEqual([
      expect.stringMatching(/^<patterns>:1:\d+: warning: .*a newly created 'arith.addi'/),
    ]);
  });

  test("is not given for a pattern that was applied", async () => {
    const text = `func.func @f(%x: i32) -> i32 {
      %one = arith.constant 1 : i32
      %two = arith.constant 2 : i32
      %sum = arith.addi %one, %two : i32
      %r = arith.addi %x, %sum : i32
      return %r : i32
    }`;
    const result = await pdll(
      text,
      "Pattern => replace op<arith.addi>(x: Value, y: Value) with op<arith.ori>(x, y);",
    );
    expect([said(result), result.output]).toEqual([[], expect.stringContaining("arith.ori")]);
  });
});
