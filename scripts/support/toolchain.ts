import { existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { announce, capture, execute, findOnPath, requireOnPath, SetupError } from "./commands.ts";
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
  try {
    execute(micromamba, ["create", "--yes", "--prefix", prefix, ...channel, ...packages]);
  } catch (error) {
    const advice = `If conda-forge lacks ${packages.join(", ")} for this system, ${alternative}.`;
    throw new SetupError(`${(error as Error).message}. ${advice}`);
  }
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

const buildTools = (alternative: string) =>
  condaPrefix("cmake-3.31", ["cmake=3.31", "ninja"], alternative);

/** Some packages of Emscripten put a wrapper on PATH, and others a link. */
function folderOf(emcc: string): string {
  const folder = dirname(realpathSync(emcc));
  const config = join(dirname(emcc), "em-config");
  const isWrapper = !existsSync(join(folder, "emcc.py")) && existsSync(config);
  return isWrapper ? capture(config, ["EMSCRIPTEN_ROOT"]).trim() : folder;
}

function isTooOld(emscripten: string): boolean {
  const file = join(emscripten, "emscripten-version.txt");
  const major = (version: string) => Number(/\d+/.exec(version));
  return existsSync(file) && major(readFileSync(file, "utf8")) < major(versions.emscripten);
}

function ownToolchain(emscripten: string): Toolchain {
  if (!process.env.EMSDK_PYTHON) requireOnPath("python3", "Emscripten and LLVM's build need it.");
  const tool = (name: string) =>
    findOnPath(name) ?? join(buildTools("put CMake 3.25 or later and Ninja on PATH"), "bin", name);
  return {
    cmake: tool("cmake"),
    ninja: tool("ninja"),
    emscripten,
    env: withPython(process.env.EMSDK_PYTHON),
  };
}

/** LLVM's CMake wants a Python too, and the system need have none. */
function withPython(python: string | undefined): NodeJS.ProcessEnv {
  if (!python) return process.env;
  return { ...process.env, EMSDK_PYTHON: python, Python3_ROOT_DIR: dirname(dirname(python)) };
}

function condaToolchain(): Toolchain {
  const name = `emscripten-${versions.emscripten}`;
  const alternative = `put the emcc of Emscripten ${versions.emscripten} on PATH`;
  const emscripten = condaPrefix(name, [`emscripten=${versions.emscripten}`], alternative);
  // Emscripten's package brings binaryen 117, with which optimised links fail.
  const binaryen = condaPrefix("binaryen-121", ["binaryen=121"], alternative);
  const cmake = buildTools(alternative);
  return {
    cmake: join(cmake, "bin/cmake"),
    ninja: join(cmake, "bin/ninja"),
    emscripten: join(emscripten, "lib", name),
    // The prefix stays off PATH: it has a `node` of its own.
    env: { ...withPython(join(emscripten, "bin/python3")), EM_BINARYEN_ROOT: binaryen },
  };
}

export function findToolchain(): Toolchain {
  requireOnPath("patch", "Install it with your system's package manager.");
  const emcc = findOnPath("emcc");
  if (!emcc) return condaToolchain();
  const emscripten = folderOf(emcc);
  if (!isTooOld(emscripten) || !findOnPath("micromamba")) return ownToolchain(emscripten);
  announce(`${emcc} is too old; using Emscripten ${versions.emscripten} from conda-forge`);
  return condaToolchain();
}
