import { existsSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { announce, execute, findOnPath, requireOnPath, SetupError } from "./commands.ts";
import { cacheFolder, versions } from "./paths.ts";

export interface Toolchain {
  cmake: string;
  ninja: string;
  /** The folder that holds `emcc`. */
  emscripten: string;
  env: NodeJS.ProcessEnv;
}

/** Installs conda-forge packages into a prefix of their own, once, and returns the prefix. */
export function condaPrefix(name: string, packages: string[], alternative: string): string {
  const prefix = join(cacheFolder, name);
  const stamp = join(prefix, "complete");
  if (existsSync(stamp)) return prefix;

  const micromamba = requireOnPath(
    "micromamba",
    `Install it (https://mamba.readthedocs.io), and this build fetches ${packages.join(", ")} ` +
      `by itself. Or ${alternative}.`,
  );
  announce(`Installing ${packages.join(", ")}`);
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  execute(micromamba, ["create", "--yes", "--prefix", prefix, ...channel, ...packages]);
  writeFileSync(stamp, "");
  return prefix;
}

/** The folder of native `mlir-tblgen`, `mlir-opt` and a Python that has MLIR's bindings. */
export function nativeTools(): string {
  const own = process.env.MLIR_LAB_MLIR_TOOLS;
  if (own) {
    if (existsSync(join(own, "mlir-tblgen"))) return own;
    throw new SetupError(`MLIR_LAB_MLIR_TOOLS names '${own}', which has no mlir-tblgen.`);
  }
  const { llvm } = versions;
  const packages = [`mlir=${llvm}`, `mlir-python-bindings=${llvm}`];
  const alternative = `set MLIR_LAB_MLIR_TOOLS to the bin folder of a native MLIR ${llvm}`;
  return join(condaPrefix(`mlir-${llvm}`, packages, alternative), "bin");
}

function ownToolchain(emcc: string): Toolchain {
  return {
    cmake: requireOnPath("cmake", "Install CMake 3.25 or later."),
    ninja: requireOnPath("ninja", "Install Ninja."),
    emscripten: dirname(realpathSync(emcc)),
    env: process.env,
  };
}

function condaToolchain(): Toolchain {
  const name = `emscripten-${versions.emscripten}`;
  const alternative = `put Emscripten ${versions.emscripten}, CMake and Ninja on PATH`;
  const emscripten = condaPrefix(name, [`emscripten=${versions.emscripten}`], alternative);
  // Emscripten's package brings binaryen 117, with which optimised links fail.
  const binaryen = condaPrefix("binaryen-121", ["binaryen=121"], alternative);
  const cmake = condaPrefix("cmake-3.31", ["cmake=3.31", "ninja"], alternative);
  return {
    cmake: join(cmake, "bin/cmake"),
    ninja: join(cmake, "bin/ninja"),
    emscripten: join(emscripten, "lib", name),
    // The prefix stays off PATH: it has a `node` of its own.
    env: {
      ...process.env,
      EM_BINARYEN_ROOT: binaryen,
      EMSDK_PYTHON: join(emscripten, "bin/python3"),
    },
  };
}

export function findToolchain(): Toolchain {
  requireOnPath("patch", "Install it with your system's package manager.");
  const emcc = findOnPath("emcc");
  return emcc && !findOnPath("micromamba") ? ownToolchain(emcc) : condaToolchain();
}
