import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { PDLModule, run } from "mlir-lab";
import { expect, test } from "vitest";
import { includeFolders } from "../../scripts/ops/ods-includes.ts";
import { folderWith, mlirLab } from "../support/command.js";
import { testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";

const including = (path) => `#include "${path}"\nPattern => erase op<test.op>;`;

const ours =
  /^mlir\/(IR|Interfaces|Pass|Rewrite|Transforms|Dialect\/(Affine|Arith|Bufferization|Complex|ControlFlow|DLTI|Func|IRDL|Linalg|LLVMIR|Math|MemRef|PDL|PDLInterp|SCF|Tensor|UB|Utils))\/(?!NVVM|ROCDL|VCIX)/;
const paths = readdirSync(includeFolders[0], { recursive: true }).filter(
  (path) => /\.(td|pdll)$/.test(path) && ours.test(path),
);

test("each file of MLIR's core and of the bundled dialects can be included if it can natively", async () => {
  expect(paths.length).toBeGreaterThan(100);
  const { ctx } = await testContext();
  for (const path of paths) {
    try {
      PDLModule.parsePDLL(ctx, including(path)).dispose();
    } catch (error) {
      // Some files are parts of others, and lack includes of their own.
      expect(error.message, path).toContain("error while processing include file");
      const folders = [...includeFolders, join(includeFolders[0], dirname(path))];
      const flags = ["-x=mlir", ...folders.map((folder) => `-I=${folder}`)];
      expect(runNative("mlir-pdll", flags, including(path)).ok, error.message).toBe(false);
    }
  }
});

test.each([
  ["mlir/Dialect/LLVMIR/NVVMOps.td", "lacks the NVVM dialect"],
  ["mlir/Dialect/Arith/IR/ArithmeticOps.td", "this is MLIR 19"],
  ["mine.td", "a file of your own"],
  ["uses-tosa.td", "lacks the Tosa dialect"],
])("the error for %s says why it is missing", async (path, reason) => {
  const includes = { "uses-tosa.td": 'include "mlir/Dialect/Tosa/IR/TosaOps.td"' };
  const job = { ir: "", patterns: including(path), patternLanguage: "pdll", includes };
  const [error] = (await run(job)).diagnostics;
  expect(error).toMatchObject({ severity: "error", line: 1, column: 10 });
  expect(error.notes.at(-1).message).toContain(reason);
});

test("-I adds folders, in their order, for PDLL's includes and for theirs", async () => {
  const cwd = folderWith({
    "in.mlir": '"my.op"() : () -> i32',
    "rules.pdll": '#include "My/Ops.td"\n#include "rule.pdll"',
    "first/rule.pdll": "Pattern First { let o = op<my.op>; let r = o.out; erase o; }",
    "second/rule.pdll": "Pattern Second => erase op<my.op>;",
    "second/My/Ops.td":
      'include "Base.td"\ndef MyOp : Op<My, "op"> { let results = (outs I32:$out); }',
    "first/Base.td": 'include "mlir/IR/OpBase.td"\ndef My : Dialect { let name = "my"; }',
  });
  const folders = ["-I", "first", "-Isecond", "-I=."];
  const compiled = await mlirLab(["compile", "rules.pdll", ...folders], { cwd });
  expect([compiled.stderr, compiled.stdout]).toEqual(["", expect.stringContaining("@First")]);

  const job = ["run", "in.mlir", "--allow-unregistered-dialect"];
  const ran = await mlirLab([...job, "--patterns", "rules.pdll", ...folders, "-Inone"], { cwd });
  expect([ran.code, ran.stdout.includes("my.op")]).toEqual([0, false]);
  expect(ran.stderr).toContain("-I none is not a folder");
  expect(await mlirLab([...job, ...folders], { cwd })).toMatchObject({ code: 2 });
});
