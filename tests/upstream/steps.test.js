// Upstream's own test files, with every step inside the pass traced and every pattern explained.

import { Context, MLIRError, Module, PassManager, TraceReplay } from "mlir-lab";
import { expect, test } from "vitest";
import { chunksOf } from "./chunks.js";

const samples = [
  ["Transforms/canonicalize.mlir", "canonicalize"],
  ["Transforms/canonicalize-block-merge.mlir", "canonicalize"],
  ["Dialect/SCF/canonicalize.mlir", "canonicalize"],
  ["Dialect/Affine/canonicalize.mlir", "canonicalize"],
  ["Dialect/Linalg/canonicalize.mlir", "canonicalize"],
  ["Dialect/ControlFlow/canonicalize.mlir", "canonicalize"],
  ["Dialect/Linalg/loops.mlir", "convert-linalg-to-loops"],
  ["Conversion/AffineToStandard/lower-affine.mlir", "lower-affine"],
  ["Conversion/SCFToControlFlow/convert-to-cfg.mlir", "convert-scf-to-cf"],
  ["Conversion/FuncToLLVM/calling-convention.mlir", "convert-func-to-llvm"],
  ["Conversion/MemRefToLLVM/memref-to-llvm.mlir", "finalize-memref-to-llvm"],
];

/** Returns undefined for a piece that does not parse. */
async function runOn(ir, pass, options) {
  using ctx = await Context.create({ engine: "full", allowUnregisteredDialects: true });
  let module;
  try {
    module = Module.parse(ctx, ir);
    const result = PassManager.parse(ctx, `builtin.module(${pass})`).run(module, options);
    const reprint = (text) => String(Module.parse(ctx, text));
    const last = options.tracePasses && new TraceReplay(result).irAt(result.steps.length - 1);
    return {
      ...result,
      output: String(module),
      lastInside: last && reprint(last),
      reprinted: reprint(String(module)),
    };
  } catch (error) {
    if (!(error instanceof MLIRError)) throw error;
    return module && { output: error.diagnostics[0].message, steps: [] };
  }
}

test.each(samples)(
  "the steps of %s add up to the result without them",
  async (file, pass) => {
    let opened = 0;
    for (const ir of chunksOf(file)) {
      const plain = await runOn(ir, pass, {});
      if (!plain) continue;
      const traced = await runOn(ir, pass, { tracePasses: true, explain: true });
      expect(traced.output, ir).toBe(plain.output);
      if (traced.steps.length <= 1) continue;
      opened++;
      expect(traced.lastInside, ir).toBe(plain.reprinted);
      // These passes do all through their driver, so such a step would be a change that was missed.
      expect(
        traced.steps.filter(({ kind }) => kind === "direct"),
        ir,
      ).toEqual([]);
    }
    expect(opened).toBeGreaterThan(0);
  },
  120_000,
);
