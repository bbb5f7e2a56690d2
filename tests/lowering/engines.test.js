import { Context, Module, PassManager, run } from "mlir-lab";
import { describe, expect, test } from "vitest";
import { readPasses } from "../../scripts/ops/pass-records.ts";
import { testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";

/** The engine that a job runs in, as its script sees it. */
async function engineOf({ ir = "", script = "", ...job }) {
  const telling = `${script}\nexport default ({ ctx }) => { throw new Error("in " + ctx.engineName); };`;
  const { diagnostics } = await run({ ir, script: telling, ...job });
  return /in (small|full)/.exec(diagnostics.map(({ message }) => message).join())?.[1];
}

const indexIR = "func.func @f() -> index { %0 = index.constant 1  return %0 : index }";

describe("a job's names choose the engine", () => {
  test.each([
    ["an op", { ir: indexIR }],
    ["an op in generic form", { ir: '%0 = "index.sizeof"() : () -> index' }],
    ["a type", { ir: "func.func private @f(!transform.any_op)" }],
    ["an attribute", { ir: "module attributes {a.b = #vector.kind<add>} {}" }],
    ["a pass", { pipeline: "builtin.module(lower-affine)" }],
    ["a pattern", { patterns: "Pattern => erase op<vector.print>;", patternLanguage: "pdll" }],
    ["an import", { script: 'import "mlir-lab/dialects/vector";' }],
    ["a string in a script", { script: 'const pipeline = "convert-to-llvm";' }],
    ["an imported file", { script: 'import "./a.js";', includes: { "a.js": '"vector.print";' } }],
    ["the target", { options: { driver: "partial", legal: ["vector"] } }],
    ["running", { exec: true }],
    ["a check of memory", { ir: "func.func private @f(memref<i8>)", check: true }],
    ["a check with hooks", { script: "const hooks = { evaluate() {} };", check: true }],
    ["the option", { options: { engine: "full" } }],
  ])("full, for %s", async (_, job) => {
    expect(await engineOf(job)).toBe("full");
  });

  test("full, for bytecode", async () => {
    const { ctx } = await testContext({ engine: "full" });
    const ir = Module.parse(ctx, indexIR).operation.toBytecode();
    expect((await run({ ir })).output).toContain("index.constant 1");
  });

  test.each([
    ["builtin types", { ir: "func.func private @f(vector<4xindex>, index)" }],
    ["a check of scalars", { ir: "func.func private @f(i8) // no memref<i8>", check: true }],
    ["a comment", { ir: "// not vector.print" }],
    ["a value's name", { ir: "%index.a = arith.constant 1 : index" }],
    ["JavaScript", { script: "const index = { value: 1 }; index.value++; // 'vector.print'" }],
    ["a general pass", { pipeline: "builtin.module(canonicalize)" }],
    [
      "a dialect of the user's with such a name",
      { dialects: ["irdl.dialect @vector { irdl.operation @a }"], ir: '"vector.a"() : () -> ()' },
    ],
  ])("small, for %s", async (_, job) => {
    expect(await engineOf(job)).toBe("small");
  });
});

describe("a pass that an engine lacks", () => {
  test.each([
    ["convert-scf-to-fc", "did you mean 'convert-scf-to-cf'"],
    ["flatten-memref", "came with MLIR 21"],
    ["linalg-bufferize", "use 'one-shot-bufferize'"],
    ["gpu-kernel-outlining", "left out on purpose"],
    ["snapshot-op-locations", "it writes files"],
    ["test-vector-unrolling-patterns", "upstream's own tests"],
  ])("%s: %s", async (pass, note) => {
    const { diagnostics } = await run({ ir: "", pipeline: `builtin.module(${pass})` });
    expect(diagnostics[0].notes[0].message).toContain(note);
  });

  test("the small engine points to the full one, for a pass and for an op", async () => {
    const { ctx } = await testContext();
    expect(() => PassManager.parse(ctx, "builtin.module(lower-affine)")).toThrow(/full engine/);
    expect(() => Module.parse(ctx, indexIR)).toThrow(/full engine/);
  });
});

test("each pass of the full engine has the options that it has natively", async () => {
  const { ctx } = await testContext({ engine: "full" });
  const passes = readPasses().filter(({ engine }) => engine === "full");
  const pipeline = `builtin.module(${passes.map(({ name }) => `any(${name})`)})`;
  const { stderr } = runNative(
    "mlir-opt",
    [`--pass-pipeline=${pipeline}`, "--dump-pass-pipeline"],
    "",
  );
  expect(stderr).toContain("one-shot-bufferize{");
  expect(`${PassManager.parse(ctx, pipeline)}`).toBe(/^builtin\.module\(.*/m.exec(stderr)[0]);
});

test("a lowering may take more steps than a rewrite of so few ops may", async () => {
  const type = "vector<32x32x16xf32>";
  const ir = `func.func @f(%x: ${type}) -> vector<16384xf32> {
    %y = vector.shape_cast %x : ${type} to vector<16384xf32>
    return %y : vector<16384xf32>
  }`;
  const pipeline = "builtin.module(convert-vector-to-llvm)";
  const { status, diagnostics, output } = await run({ ir, pipeline });
  expect([status, diagnostics.map(({ code }) => code)]).toEqual(["ok", ["lowering-incomplete"]]);
  expect(output).not.toContain("vector.");
});

test("an engine that does not exist is refused", async () => {
  await expect(Context.create({ engine: "large" })).rejects.toThrow('"small" or "full"');
});
