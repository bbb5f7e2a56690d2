import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Module, PassManager, PDLModule, run } from "mlir-lab";
import { afterAll, expect, test } from "vitest";
import { includeFolders } from "../../scripts/ops/ods-includes.ts";
import { testContext } from "../support/contexts.js";
import { runNative, upstreamTests } from "../support/native.js";
import { Tally } from "../support/tally.js";
import { chunksOf, firstError, firstNativeError, listFiles } from "./chunks.js";

const tally = new Tally();
afterAll(() => {
  tally.show("Chunks of upstream's PDL and PDLL tests:");
  tally.expectAtLeast({
    "PDL: equal": 21,
    "PDLL: equal": 70,
    "PDLL: refused": 165,
    "lowering: equal": 48,
  });
});

const pdlFiles = ["Dialect/PDL", "Dialect/PDLInterp"].flatMap((folder) =>
  listFiles(folder, /\.mlir$/),
);

test.each(pdlFiles)("%s reads as in mlir-opt", async (file) => {
  for (const ir of chunksOf(file)) {
    const native = runNative("mlir-opt", [], ir);
    const result = await run({ ir, pipeline: "builtin.module()" });
    if (native.ok) expect.soft(`${result.output}\n`).toBe(native.stdout);
    else expect.soft(firstError(result.diagnostics)).toBe(firstNativeError(native.stderr));
    tally.count(native.ok ? "PDL: equal" : "PDL: refused by both with the same error");
  }
});

// Freezing drops dead ops before and after it lowers, which the bare pass does not.
const dropDeadOps = "canonicalize{region-simplify=disabled}";

test.each(listFiles("Conversion/PDLToPDLInterp", /\.mlir$/))(
  "%s lowers as in mlir-opt",
  async (file) => {
    const pipeline = `builtin.module(${dropDeadOps},convert-pdl-to-pdl-interp,${dropDeadOps})`;
    for (const [index, text] of chunksOf(file).entries()) {
      const { ctx } = await testContext();
      const pdl = PDLModule.parse(ctx, text);
      if (pdl.patterns.length === 0) {
        tally.count("lowering: not compared, no pattern");
        continue;
      }
      const lowered = Module.parse(ctx, pdl.toPDLInterp());
      PassManager.parse(ctx, `builtin.module(${dropDeadOps})`).run(lowered);
      const native = runNative("mlir-opt", [`--pass-pipeline=${pipeline}`], text);
      expect.soft(`${lowered}\n`, `chunk ${index}`).toBe(native.stdout);
      tally.count("lowering: equal");
    }
  },
);

const pdllFiles = ["mlir-pdll/Parser", "mlir-pdll/CodeGen/MLIR", "mlir-pdll/CodeGen/CPP"].flatMap(
  (folder) => listFiles(folder, /\.pdll$/),
);

test.each(pdllFiles)("%s compiles as in mlir-pdll", async (file) => {
  const folder = join(upstreamTests, dirname(file));
  const flags = ["-x", "mlir", ...[folder, ...includeFolders].flatMap((path) => ["-I", path])];
  const includes = (path) =>
    existsSync(join(folder, path)) ? readFileSync(join(folder, path), "utf8") : undefined;

  for (const [index, text] of chunksOf(file).entries()) {
    const native = runNative("mlir-pdll", flags, text);
    const nativeError = firstNativeError(native.stderr);
    const { ctx } = await testContext();
    let ours;
    try {
      const pdl = PDLModule.parsePDLL(ctx, text, { fileName: "<stdin>", includes });
      ours = pdl.module.toString({ debugInfo: true });
    } catch (error) {
      if (!error.diagnostics) throw error;
      ours = firstError(error.diagnostics);
    }

    if (/invalid (attribute|type) "/.test(ours)) {
      // Native MLIR locates this inside the literal, and may carry on without it.
      expect.soft(ours, `chunk ${index}`).toContain(nativeError.replace(/^\d+:\d+: /, ""));
      tally.count("PDLL: a bad literal, reported by both");
    } else {
      expect
        .soft(ours, `chunk ${index}`)
        .toBe(nativeError ?? native.stdout.replaceAll(`${folder}/`, ""));
      tally.count(nativeError ? "PDLL: refused by both with the same error" : "PDLL: equal");
    }
  }
});
