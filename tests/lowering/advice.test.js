import { Context, Module, PassManager, run } from "mlir-lab";
import { describe, expect, test } from "vitest";
import { caseJob } from "../support/cases.js";
import { mlirLab } from "../support/command.js";
import { nativeOpt } from "../support/opt.js";

const pipelineOf = (passes) => `builtin.module(${passes.join(",")})`;
const notesOf = ({ diagnostics }) =>
  diagnostics.flatMap(({ notes }) => notes.map(({ message }) => message));
const natively = (passes, ir) => nativeOpt([`--pass-pipeline=${pipelineOf(passes)}`], ir);

/** Does what the first note that names a pass says. Returns whether there was one. */
function follow(result, passes) {
  for (const note of notesOf(result)) {
    const [, pass, next] = /(?:put|add|with) '([^']*)'(?: before '([^']*)')?/.exec(note) ?? [];
    if (!pass) continue;
    const at = next ? passes.findIndex((one) => one.includes(next)) : passes.length;
    passes.splice(at, 0, pass);
    return true;
  }
  return false;
}

const programs = {
  "a loop": caseJob("lowering/10").ir,
  "a branch in an affine loop": caseJob("lowering/11").ir,
  "a matmul on tensors": caseJob("lowering/01").ir,
  "arithmetic on tensors": `func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
    %b = arith.addf %a, %a : tensor<4xf32>
    return %b : tensor<4xf32>
  }`,
  padding: `func.func @f(%a: tensor<4xf32>, %x: f32) -> tensor<6xf32> {
    %b = tensor.pad %a low[1] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<6xf32>
    return %b : tensor<6xf32>
  }`,
  views: `func.func @f(%m: memref<8x8xf32>, %i: index, %r: memref<2xf32>) -> (f32, memref<4xf32>) {
    %v = memref.subview %m[%i, %i] [2, 2] [1, 1] : memref<8x8xf32> to memref<2x2xf32, strided<[8, 1], offset: ?>>
    %x = memref.load %v[%i, %i] : memref<2x2xf32, strided<[8, 1], offset: ?>>
    %s = memref.realloc %r : memref<2xf32> to memref<4xf32>
    return %x, %s : f32, memref<4xf32>
  }`,
  vectors: `func.func @f(%m: memref<8x8xf32>, %i: index, %x: f32) -> f32 {
    %v = vector.transfer_read %m[%i, %i], %x : memref<8x8xf32>, vector<2x4xf32>
    vector.print %v : vector<2x4xf32>
    %r = vector.multi_reduction <add>, %v, %x [0, 1] : vector<2x4xf32> to f32
    return %r : f32
  }`,
  scalars: `func.func @f(%x: f32, %n: i32, %i: index) -> (f32, i32, index, index, i8) {
    %a = math.tanh %x : f32
    %b = math.sqrt %a : f32
    %c = complex.create %a, %b : complex<f32>
    %d = complex.exp %c : complex<f32>
    %e = complex.re %d : complex<f32>
    %p = math.ipowi %n, %n : i32
    %q = arith.ceildivsi %p, %n : i32
    %j = index.mul %i, %i
    %k:2 = affine.delinearize_index %j into (%i, %i) : index, index
    %u = ub.poison : i8
    return %e, %q, %k#0, %k#1, %u : f32, i32, index, index, i8
  }`,
};

describe("following the advice leads to the llvm dialect, also in mlir-opt", () => {
  test.each(Object.entries(programs))("%s", async (_, ir) => {
    const passes = ["convert-func-to-llvm", "reconcile-unrealized-casts"];
    let result;
    do result = await run({ ir, pipeline: pipelineOf(passes) });
    while (passes.length < 25 && follow(result, passes));

    expect([result.status, result.diagnostics], passes.join()).toEqual(["ok", []]);
    const { stdout } = nativeOpt([`-p=${pipelineOf(passes)}`, "--mlir-print-op-generic"], ir);
    const dialects = new Set(stdout.match(/(?<=")\w+(?=\.[\w.]+"\()/g));
    expect([...dialects]).toEqual(["builtin", "llvm"]);
    expect(stdout).not.toContain("unrealized");
  });
});

describe("what a pipeline leaves", () => {
  const { ir } = caseJob("lowering/10");

  test("is only a remark after a part of a lowering, and nothing after other passes", async () => {
    const { diagnostics } = await run({ ir, pipeline: pipelineOf(["convert-arith-to-llvm"]) });
    expect(diagnostics).toMatchObject([{ severity: "remark", code: "lowering-incomplete" }]);
    expect((await run({ ir, pipeline: pipelineOf(["convert-scf-to-cf"]) })).diagnostics).toEqual(
      [],
    );
  });

  test("may be casts alone", async () => {
    const passes = ["convert-scf-to-cf", "convert-arith-to-llvm", "convert-func-to-llvm"];
    expect(natively(passes, ir).stdout).toContain("unrealized_conversion_cast");
    expect(notesOf(await run({ ir, pipeline: pipelineOf(passes) }))).toEqual([
      expect.stringContaining("end the pipeline with 'reconcile-unrealized-casts'"),
    ]);
  });

  test("may be ops that no pass takes", async () => {
    const options = { allowUnregisteredDialects: true };
    const result = await run({
      ir: '"my.op"() : () -> ()',
      pipeline: "--convert-to-llvm",
      options,
    });
    expect(notesOf(result)).toEqual([expect.stringMatching(/'my.op'.*a conversion of your own/)]);
  });
});

describe("a failing pass", () => {
  const { ir } = caseJob("lowering/11");
  const passes = ["convert-arith-to-llvm", "convert-scf-to-cf", "lower-affine"];
  const before = natively(passes.slice(0, 1), ir).stdout;

  test.each([
    ["on the module", passes],
    ["on a function", [passes[0], `func.func(${passes[1]})`]],
  ])("%s is named, with the IR before it and the order that works", async (_, given) => {
    const result = await run({ ir, pipeline: pipelineOf(given), options: { trace: true } });
    expect([result.status, result.failedPass, `${result.output}\n`]).toEqual([
      "error",
      passes[1],
      before,
    ]);
    expect(result.steps[0].name).toBe(passes[0]);
    // Lowering the loop makes ops of arith.
    expect(notesOf(result).at(-1)).toContain("put 'lower-affine' before 'convert-arith-to-llvm'");
  });

  test("has the missing pass put before the first that needs it", async () => {
    const pipeline = "--convert-linalg-to-loops --convert-scf-to-cf --convert-to-llvm";
    const result = await run({ ir: caseJob("lowering/01").ir, pipeline });
    expect(notesOf(result).at(-1)).toMatch(
      /put 'one-shot-bufferize.*' before 'convert-linalg-to-loops'/,
    );
  });

  test("has that IR printed by the command, on standard error", async () => {
    const { stdout, stderr } = await mlirLab(["run", "-", "--pass-pipeline", pipelineOf(passes)], {
      input: ir,
    });
    expect([stdout, `${stderr.split("note: the IR before 'convert-scf-to-cf':\n")[1]}\n`]).toEqual([
      "",
      before,
    ]);
  });
});

describe("wrong nesting", () => {
  const { ir } = caseJob("lowering/12");

  test.each([
    [
      "cse,affine-loop-tile{tile-size=8},affine-scalrep",
      "cse,func.func(affine-loop-tile{tile-size=8},affine-scalrep)",
    ],
    ["func.func(cse,convert-func-to-llvm)", "func.func(cse),convert-func-to-llvm"],
    ["linalg-detensorize", "func.func(linalg-detensorize)"],
  ])("%s is shown as %s", async (wrong, right) => {
    expect([natively([wrong], ir).code, natively([right], ir).code]).toEqual([1, 0]);
    const result = await run({ ir, pipeline: pipelineOf([wrong]) });
    expect([result.diagnostics[0].code, notesOf(result)]).toEqual([
      "wrong-nesting",
      [expect.stringContaining(`'${pipelineOf([right])}'`)],
    ]);
  });

  test("passes that reach no op get a warning", async () => {
    const result = await run({
      ir: `module { module { ${ir} } }`,
      pipeline: "builtin.module(func.func(cse))",
    });
    expect([result.diagnostics[0].code, notesOf(result)]).toEqual([
      "idle-anchor",
      [expect.stringContaining("builtin.module(func.func(...))")],
    ]);
  });
});

describe("what passes print", () => {
  const script = (body) => `module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
      transform.print {name = "größe", skip_regions}
      ${body}
      transform.yield
    }
  }`;

  test.each(["print-op-stats", "print-ir"])("by %s is a remark", async (pass) => {
    const { ir } = caseJob("lowering/12");
    const { stdout, stderr } = nativeOpt([`--${pass}`, "-o", "/dev/null"], ir);
    const message = `the passes print:\n${(stdout + stderr).trimEnd()}`;
    const { diagnostics } = await run({ ir, pipeline: pipelineOf([pass]) });
    expect(diagnostics).toMatchObject([{ severity: "remark", code: "pass-output", message }]);
  });

  test("comes before the error of a script that goes on to fail", async () => {
    const ir = script('transform.match.operation_name %root ["my.op"] : !transform.any_op');
    const { code, stderr } = await mlirLab(
      ["run", "-", "--pass-pipeline=--transform-interpreter"],
      { input: ir },
    );
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/IR printer: größe.*error: wrong operation name/s),
    ]);
  });

  test("reaches a context's handlers, and no later error", async () => {
    using ctx = await Context.create({ engine: "full" });
    const heard = [];
    ctx.attachDiagnosticHandler(({ message }) => heard.push(message));
    new PassManager(ctx).add("transform-interpreter").run(Module.parse(ctx, script("")));
    expect(heard).toEqual([expect.stringContaining("IR printer: größe")]);
    expect(() => Module.parse(ctx, "?")).toThrow(/^(?!.*printer)/s);
  });
});

test("a transform library is read from the job's includes, by file or by folder", async () => {
  const library = `module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
      transform.debug.emit_remark_at %root, "from the library" : !transform.any_op
      transform.yield
    }
  }`;
  for (const path of ["lib/main.mlir", "lib"]) {
    const pipeline = `--transform-preload-library=transform-library-paths=${path} --transform-interpreter`;
    const { diagnostics } = await run({ ir: "", pipeline, includes: { "lib/main.mlir": library } });
    expect(diagnostics.map(({ message }) => message)).toEqual(["from the library"]);
  }
});
