// Native MLIR 19.1.7 and its source, from the build's cache: the oracle of the tests.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { llvmSource } from "../../scripts/support/paths.ts";
import { nativeTools } from "../../scripts/support/toolchain.ts";

export const upstreamTests = join(llvmSource, "mlir/test");

const runnerLibraries = ["libmlir_runner_utils.so", "libmlir_c_runner_utils.so"];

/** Runs a program in the llvm dialect. `result` is "void", "i32", "i64" or "f32". */
export function runNatively(lowered, entry = "main", result = "void") {
  const libraries = runnerLibraries.map((name) => join(nativeTools(), "../lib", name));
  const args = ["-e", entry, `--entry-point-result=${result}`, `--shared-libs=${libraries}`];
  return runNative("mlir-cpu-runner", args, lowered);
}

/** Takes every dialect of ours that has no tensors to llvm. */
export const passesToLLVM =
  `convert-bufferization-to-memref convert-linalg-to-loops lower-vector-mask
  lower-vector-multi-reduction convert-vector-to-scf expand-strided-metadata lower-affine
  convert-scf-to-cf arith-expand convert-complex-to-standard convert-vector-to-llvm
  convert-math-to-llvm convert-math-to-libm convert-vector-to-llvm finalize-memref-to-llvm
  convert-complex-to-llvm convert-index-to-llvm convert-ub-to-llvm convert-arith-to-llvm
  convert-func-to-llvm convert-cf-to-llvm reconcile-unrealized-casts`
    .split(/\s+/)
    .map((name) => `--${name}`);

/** Runs `mlir-opt`, `mlir-pdll` or `python` (which has MLIR's bindings) on `input`. */
export function runNative(tool, args, input) {
  const options = { input, encoding: "utf8", maxBuffer: 2 ** 30 };
  const { status, stdout, stderr, error } = spawnSync(join(nativeTools(), tool), args, options);
  if (error && error.code !== "EPIPE") throw error;
  return { ok: status === 0, stdout, stderr };
}
