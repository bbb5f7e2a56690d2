import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { distFolder } from "../support/paths.ts";

/** The size of the built engine in bytes, as it is and as a server would send it. */
export function engineSize(): { plain: number; brotli: number } {
  const wasm = readFileSync(join(distFolder, "lib/engine/mlir-lab.wasm"));
  return { plain: wasm.length, brotli: brotliCompressSync(wasm).length };
}
