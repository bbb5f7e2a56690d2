import { ConversionError, formatLegalizationTree, Module, PassManager, run } from "mlir-lab";
import { expect, test } from "vitest";
import { mlirLab } from "../support/command.js";
import { testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";
import { thrownBy } from "../support/rewriting.js";
import { firstError, firstNativeError } from "../upstream/chunks.js";
import { inModule, loop, names, opened, outline } from "./support.js";

const onTensors = `func.func @g(%t: tensor<4xf32>) -> tensor<4xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {}
  }
  return %r : tensor<4xf32>
}`;
const pipeline = inModule("convert-scf-to-cf");

test("the error is native MLIR's, and has the tree, also without a trace", async () => {
  const { status, diagnostics, conversion } = await run({ ir: onTensors, pipeline });
  const { stderr } = runNative("mlir-opt", [`--pass-pipeline=${pipeline}`], onTensors);
  expect(status).toBe("error");
  expect(firstError(diagnostics)).toBe(firstNativeError(stderr));
  expect(conversion).toMatchObject({
    mode: "partial",
    pass: "convert-scf-to-cf",
    failed: true,
    tree: [
      {
        name: "scf.forall",
        span: { line: 2 },
        legality: "illegal",
        outcome: "failed",
        attempts: [
          {
            name: "ForallLowering",
            outcome: "declined",
            reason: expect.stringMatching(/only fully bufferized/),
          },
        ],
      },
    ],
  });
  expect(conversion.operations.map(({ name, legality }) => [name, legality])).toEqual([
    ["builtin.module", "legal"],
    ["func.func", "legal"],
    ["scf.forall", "illegal"],
    ["scf.forall.in_parallel", "legal"],
    ["func.return", "legal"],
  ]);
});

test("with a trace, the tree has the ops before it too, and their steps are rolled back", async () => {
  const { conversion, steps, replay } = await opened(`${loop}\n${onTensors}`, "convert-scf-to-cf");
  expect(conversion.tree.map(({ name, outcome }) => [name, outcome])).toEqual([
    ["scf.for", "converted"],
    ["scf.forall", "failed"],
  ]);
  expect(formatLegalizationTree(conversion.tree)).toMatch(
    /pattern 'ForLowering': applied\n.*creates 'cf.br': legal/s,
  );
  expect(outline(steps)).toEqual([
    "convert-scf-to-cf: pattern ForLowering",
    "convert-scf-to-cf: rollback conversion",
    "pass convert-scf-to-cf",
  ]);
  expect(steps[0].rolledBack).toBe(true);
  expect(replay.irAt(2).match(/scf\.\w+/g)).toEqual(replay.irAt(0).match(/scf\.\w+/g));
  expect(replay.irAt(2)).not.toContain(" cf.");
});

test("a pattern whose result cannot be legalized is rolled back, in the tree and the reasons", async () => {
  // The vector is unrolled, but libm has no sine of this type.
  const ir = "func.func @f(%x: vector<2xf80>) { %y = math.sin %x : vector<2xf80>  return }";
  const { conversion, attempts, steps } = await opened(ir, "convert-math-to-libm", {
    explain: true,
  });
  const unrolling = conversion.tree[0].attempts.find(({ outcome }) => outcome === "rolled-back");
  expect(unrolling.name).toBe("VecOpToScalarOp<math::SinOp>");
  expect(unrolling.legalizations.at(-1)).toMatchObject({
    name: "math.sin",
    role: "created",
    outcome: "failed",
  });
  expect(unrolling.legalizations.at(-1).attempts).toContainEqual(
    expect.objectContaining({ name: unrolling.name, outcome: "repeated" }),
  );
  expect(attempts.find(({ pattern }) => pattern === unrolling.name).reason).toMatch(
    /rolled back, as nothing legalizes the 'math.sin' that it creates/,
  );
  expect(steps.slice(0, 2)).toMatchObject([
    { kind: "pattern", rolledBack: true },
    { kind: "rollback" },
  ]);
  expect(names(steps[1].erased).sort()).toEqual(names(steps[0].created).sort());
});

test("a value that nothing can stand in for is the report's cast", async () => {
  const strided = "memref<?xf32, strided<[1], offset: ?>>";
  const ir = `func.func @f(%m: memref<?xf32>) -> ${strided} {
    %t = bufferization.to_tensor %m : memref<?xf32>
    %s = bufferization.to_memref %t : ${strided}
    return %s : ${strided}
  }`;
  const { conversion } = await run({ ir, pipeline: inModule("func.func(finalizing-bufferize)") });
  expect(conversion).toMatchObject({
    failed: true,
    tree: [],
    casts: [{ from: ["memref<?xf32>"], to: [strided], consumer: { name: "func.return" } }],
  });
});

test("a pass manager throws a ConversionError, and a later error is none", async () => {
  const { ctx } = await testContext({ engine: "full" });
  const module = Module.parse(ctx, onTensors);
  const error = thrownBy(() => PassManager.parse(ctx, pipeline).run(module));
  expect(error).toBeInstanceOf(ConversionError);
  expect(error.conversion.tree).toHaveLength(1);
  expect(thrownBy(() => new PassManager(ctx).add(() => false).run(module))).not.toBeInstanceOf(
    ConversionError,
  );
});

test("the command prints the tree, and explains the op", async () => {
  const args = ["-", "--pass-pipeline", pipeline];
  const { stderr } = await mlirLab(["run", ...args], { input: onTensors });
  expect(stderr).toMatch(
    /'scf.forall' on line 2: illegal, as the pass marks it illegal\n +pattern 'ForallLowering': declined: only fully/,
  );
  const { code, stdout } = await mlirLab(["explain", ...args], { input: onTensors });
  expect(code).toBe(1);
  expect(stdout).toMatch(/'ForallLowering' of pass 'convert-scf-to-cf'.*\n {2}only fully/);
});
