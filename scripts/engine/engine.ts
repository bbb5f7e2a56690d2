import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { opFactsSource } from "../ops/op-facts.ts";
import { announce, execute, SetupError } from "../support/commands.ts";
import { writeIfChanged } from "../support/files.ts";
import { shipEngineLicenses } from "../support/licenses.ts";
import { buildFolder, llvmCache, llvmSource, projectRoot } from "../support/paths.ts";
import { findToolchain, nativeTools } from "../support/toolchain.ts";
import { thunksFile } from "./exports.ts";
import { ensureLlvmSource } from "./llvm-source.ts";

export const profiles = ["release", "quick", "asan"] as const;
export type Profile = (typeof profiles)[number];

export const cmakeFolder = join(buildFolder, "wasm");

/** CMake would keep a folder's first compiler, whatever it is told later. */
function expectSameToolchain(folder: string, toolchainFile: string, remedy: string): void {
  const cache = join(folder, "CMakeCache.txt");
  if (!existsSync(cache)) return;
  const [, earlier] = /^CMAKE_TOOLCHAIN_FILE:\w+=(.*)/m.exec(readFileSync(cache, "utf8")) ?? [];
  if (earlier === undefined || earlier === toolchainFile) return;
  throw new SetupError(`'${folder}' was built with ${earlier}, not ${toolchainFile}. ${remedy}`);
}

/** Builds the wasm file and returns its path. */
export function buildEngine(profile: Profile): string {
  const { cmake, ninja, emscripten, env } = findToolchain();
  const tools = nativeTools();
  ensureLlvmSource();

  const toolchainFile = join(emscripten, "cmake/Modules/Platform/Emscripten.cmake");
  const apart = "Set MLIR_LAB_CACHE to a folder for this Emscripten alone.";
  expectSameToolchain(join(llvmCache, "objects"), toolchainFile, apart);
  expectSameToolchain(cmakeFolder, toolchainFile, "Remove that folder.");

  announce(`Building the engine (${profile})`);
  const settings = {
    CMAKE_MAKE_PROGRAM: ninja,
    CMAKE_TOOLCHAIN_FILE: toolchainFile,
    LLVM_CACHE: llvmCache,
    LLVM_SOURCE: llvmSource,
    MLIR_TOOLS: tools,
    THUNKS: thunksFile,
    PROFILE: profile,
  };
  const definitions = Object.entries(settings).map(([name, value]) => `-D${name}=${value}`);
  execute(cmake, ["-S", projectRoot, "-B", cmakeFolder, "-G", "Ninja", ...definitions], { env });
  // Only now: configuring generates linalg's ODS.
  writeIfChanged(join(cmakeFolder, "op_facts.c"), opFactsSource());
  execute(cmake, ["--build", cmakeFolder], { env });
  shipEngineLicenses(emscripten);
  return join(cmakeFolder, "mlir-lab.wasm");
}
