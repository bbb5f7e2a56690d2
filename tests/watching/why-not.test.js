import { Module, PassManager, run } from "mlir-lab";
import { expect, test } from "vitest";
import { mlirLab } from "../support/command.js";
import { testContext } from "../support/contexts.js";
import { inModule, loop, opened, twoAdditions } from "./support.js";

const explained = (ir, passes, job = {}) =>
  run({ ir, pipeline: inModule(passes), explain: true, ...job });
const on = (attempts, line) => attempts.filter(({ op }) => op.line === line);

const plain = `func.func @f(%x: i32, %y: i32) -> i32 {
  %z = arith.addi %x, %y : i32
  return %z : i32
}`;

// `AddIOp::getCanonicalizationPatterns`.
const patternsOfAddition = [
  "AddIAddConstant",
  "AddIMulNegativeOneLhs",
  "AddIMulNegativeOneRhs",
  "AddISubConstantLHS",
  "AddISubConstantRHS",
];

test("an op that a pass leaves alone has each pattern once, with its reason", async () => {
  const { status, output, attempts } = await explained(plain, "canonicalize,canonicalize");
  expect(status).toBe("ok");
  expect(output).toContain("arith.addi");
  expect(attempts.map(({ pattern }) => pattern).sort()).toEqual(patternsOfAddition);
  expect(attempts.find(({ pattern }) => pattern === "AddIAddConstant")).toMatchObject({
    pass: "canonicalize",
    matched: false,
    op: { name: "arith.addi", line: 2, column: 8 },
    reason: expect.stringMatching(/no operation that defines operand 0/),
  });
});

test("an op that the pass rewrites or erases has none, and the output is the input", async () => {
  const { attempts, output } = await explained(twoAdditions, "canonicalize");
  expect(attempts).toHaveLength(patternsOfAddition.length);
  expect(attempts.filter(({ traced }) => traced.parsedAt)).toEqual([]);
  expect(output.match(/arith.addi/g)).toHaveLength(2);
});

test("a pattern that says nothing is listed too", async () => {
  const { attempts } = await explained(loop, "canonicalize");
  expect(on(attempts, 4)).toContainEqual(
    expect.objectContaining({ pattern: "SimplifyTrivialLoops", reason: "it gives no reason" }),
  );
});

test("a conversion's pattern gives its reason, and one for a legal op says so", async () => {
  const onTensors =
    "func.func @f(%x: tensor<f32>) {\n %y = arith.addf %x, %x : tensor<f32>\n return }";
  const { attempts } = await explained(onTensors, "convert-arith-to-llvm");
  expect(attempts).toMatchObject([
    {
      pass: "convert-arith-to-llvm",
      op: { line: 2 },
      reason: expect.stringMatching(/unable to convert type for operand #0/),
    },
  ]);
  const legal = await explained(plain, "func-bufferize");
  expect(on(legal.attempts, 3)).toMatchObject([
    {
      pattern: "ReturnOpTypeConversion",
      reason: expect.stringMatching(/not tried, as the op is legal/),
    },
  ]);
});

test("at a step, the places are in its text, also inside a conversion", async () => {
  const passes = "canonicalize,convert-scf-to-cf";
  const { steps } = await opened(loop, passes);
  const step = steps.findIndex(({ name }) => name === "ForLowering") + 1;
  const { output, attempts } = await explained(loop, passes, {
    explain: { step },
    options: { tracePasses: true },
  });
  const { op, traced } = attempts.find(({ pattern }) => pattern === "SimplifyTrivialLoops");
  expect(output.split("\n")[op.line - 1].slice(op.column - 1)).toMatch(/^"scf.for"/);
  expect(traced).toEqual({
    id: steps[step - 1].root.id,
    parsedAt: { file: "<input>", line: 4, column: 8 },
  });
  const last = await explained(loop, passes, {
    explain: { step: steps.length },
    options: { tracePasses: true },
  });
  expect(last.attempts.filter(({ op }) => op.name === "scf.for")).toEqual([]);
});

test("beside patterns of one's own, passes are explained only with tracePasses", async () => {
  const job = {
    patterns: "Pattern Mine => replace op<arith.addi>(x: Value, x) with x;",
    patternLanguage: "pdll",
  };
  const passesOf = async (options) => {
    const { attempts } = await explained(plain, "canonicalize", { ...job, options });
    return [...new Set(attempts.map(({ pass }) => pass))];
  };
  expect(await passesOf({})).toEqual([undefined]);
  expect(await passesOf({ tracePasses: true })).toEqual([undefined, "canonicalize"]);
});

test("the patterns of a user's dialect have their own names and reasons", async () => {
  const { attempts } = await explained(`"my.op"() : () -> ()`, "canonicalize", {
    dialects: ["irdl.dialect @my { irdl.operation @op }"],
    script: `import { DialectRegistry } from "mlir-lab";
      const picky = (op, rewriter) => rewriter.notifyMatchFailure("not today");
      export default ({ ctx }) =>
        ctx.appendDialectRegistry(new DialectRegistry().addOpHooks("my.op", { canonicalize: picky }));`,
    options: { pipelineOnly: true },
  });
  expect(attempts).toMatchObject([{ pattern: "picky", pass: "canonicalize", reason: "not today" }]);
});

test("a pass manager gives the attempts, and no trace unless it is asked", async () => {
  const { ctx } = await testContext();
  const pm = PassManager.parse(ctx, inModule("canonicalize"));
  const { attempts, steps } = pm.run(Module.parse(ctx, plain), { explain: true });
  expect(attempts.map(({ pattern }) => pattern).sort()).toEqual(patternsOfAddition);
  expect(steps).toEqual([]);
  expect(pm.run(Module.parse(ctx, plain)).attempts).toBeUndefined();
});

test("the command needs only a pipeline", async () => {
  const { code, stdout } = await mlirLab(
    ["explain", "-", "--pass-pipeline", inModule("canonicalize")],
    { input: plain },
  );
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /<stdin>:2:8: pattern 'AddIAddConstant' of pass 'canonicalize' does not match 'arith.addi'\n {2}There's no operation/,
  );
});
