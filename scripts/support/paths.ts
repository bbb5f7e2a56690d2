import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

interface Versions {
  llvm: string;
  emscripten: string;
  debianSource: { package: string; sha256: string };
  releaseSource: { sha256: string };
}

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));
export const buildFolder = join(projectRoot, "build");
export const distFolder = join(projectRoot, "dist");

export const versions: Versions = JSON.parse(
  readFileSync(join(projectRoot, "wasm/llvm/version.json"), "utf8"),
);

/** Outside the checkout, so that other clones and installs from a git URL reuse it. */
export const cacheFolder =
  process.env.MLIR_LAB_CACHE ||
  join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "mlir-lab");

export const llvmCache = join(cacheFolder, `llvm-${versions.llvm}`);
export const llvmSource = join(llvmCache, "source");
export const llvmGenerated = join(llvmCache, "headers");
