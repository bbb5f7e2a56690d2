import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import type { EngineName } from "../ops/manifest.ts";
import { distFolder } from "../support/paths.ts";

export function shippedEngine(engine: EngineName): string {
  return join(distFolder, `lib/engine/mlir-lab${engine === "full" ? "-full" : ""}.wasm`);
}

/** The size of a built engine in bytes, as it is and as a server would send it. */
export function engineSize(engine: EngineName = "small"): { plain: number; brotli: number } {
  const wasm = readFileSync(shippedEngine(engine));
  return { plain: wasm.length, brotli: brotliCompressSync(wasm).length };
}
