// Native MLIR 19.1.7 and its source, from the build's cache: the oracle of the tests.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { llvmSource } from "../../scripts/support/paths.ts";
import { nativeTools } from "../../scripts/support/toolchain.ts";

export const upstreamTests = join(llvmSource, "mlir/test");

/** Runs `mlir-opt`, `mlir-pdll` or `python` (which has MLIR's bindings) on `input`. */
export function runNative(tool, args, input) {
  const options = { input, encoding: "utf8", maxBuffer: 2 ** 30 };
  const { status, stdout, stderr, error } = spawnSync(join(nativeTools(), tool), args, options);
  if (error && error.code !== "EPIPE") throw error;
  return { ok: status === 0, stdout, stderr };
}
