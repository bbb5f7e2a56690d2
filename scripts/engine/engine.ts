import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { EngineName } from "../ops/manifest.ts";
import { opFactsSource } from "../ops/op-facts.ts";
import { passFactsSource, registrationSource } from "../ops/pass-facts.ts";
import { announce, capture, execute, SetupError } from "../support/commands.ts";
import { writeIfChanged } from "../support/files.ts";
import { shipEngineLicenses } from "../support/licenses.ts";
import { buildFolder, llvmCache, llvmSource, projectRoot } from "../support/paths.ts";
import { findToolchain, nativeTools } from "../support/toolchain.ts";
import { thunksFile } from "./exports.ts";
import { ensureLlvmSource } from "./llvm-source.ts";

export const profiles = ["release", "quick", "asan", "checked"] as const;
export type Profile = (typeof profiles)[number];

/** Assertions change upstream's headers, so that the checked profile shares no object. */
const variantOf = (profile: Profile) => (profile === "checked" ? "-checked" : "");

/** Ninja estimates what is left from 1.12 on, and stops at a placeholder that it does not know. */
function progressFormat(ninja: string): string {
  const [major = 0, minor = 0] = capture(ninja, ["--version"]).split(".").map(Number);
  return major > 1 || minor >= 12 ? "[%f/%t, %w gone, about %W left] " : "[%f/%t, %e s gone] ";
}

/** CMake would keep a folder's first compiler, whatever it is told later. */
function expectSameToolchain(folder: string, toolchainFile: string, remedy: string): void {
  const cache = join(folder, "CMakeCache.txt");
  if (!existsSync(cache)) return;
  const [, earlier] = /^CMAKE_TOOLCHAIN_FILE:\w+=(.*)/m.exec(readFileSync(cache, "utf8")) ?? [];
  if (earlier === undefined || earlier === toolchainFile) return;
  throw new SetupError(`'${folder}' was built with ${earlier}, not ${toolchainFile}. ${remedy}`);
}

const folderOf = (profile: Profile) => join(buildFolder, `wasm${variantOf(profile)}`);

/** Where `buildEngines` leaves an engine. Nobody waits for a full engine with assertions. */
export function wasmFileOf(engine: EngineName, profile: Profile): string {
  return join(folderOf(engine === "full" ? "release" : profile), `${engine}.wasm`);
}

export function buildEngines(profile: Profile, engines: readonly EngineName[]): void {
  const { cmake, ninja, emscripten, env: toolchainEnv } = findToolchain();
  const env = { NINJA_STATUS: progressFormat(ninja), ...toolchainEnv };
  const cmakeFolder = folderOf(profile);
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL || String(availableParallelism());
  const tools = nativeTools();
  ensureLlvmSource();

  const toolchainFile = join(emscripten, "cmake/Modules/Platform/Emscripten.cmake");
  const apart = "Set MLIR_LAB_CACHE to a folder for this Emscripten alone.";
  expectSameToolchain(join(llvmCache, `objects${variantOf(profile)}`), toolchainFile, apart);
  expectSameToolchain(cmakeFolder, toolchainFile, "Remove that folder.");

  announce(`Building the ${engines.join(" and the ")} engine (${profile})`);
  const settings = {
    CMAKE_MAKE_PROGRAM: ninja,
    CMAKE_TOOLCHAIN_FILE: toolchainFile,
    LLVM_CACHE: llvmCache,
    LLVM_SOURCE: llvmSource,
    MLIR_TOOLS: tools,
    THUNKS: thunksFile,
    PROFILE: profile,
    JOBS: jobs,
    ENGINES: engines.join(";"),
  };
  const definitions = Object.entries(settings).map(([name, value]) => `-D${name}=${value}`);
  execute(cmake, ["-S", projectRoot, "-B", cmakeFolder, "-G", "Ninja", ...definitions], { env });
  // Only now: configuring generates linalg's ODS.
  for (const engine of engines) {
    const facts = join(cmakeFolder, "facts", engine);
    writeIfChanged(`${facts}.c`, `${opFactsSource(engine)}\n${passFactsSource()}`);
    writeIfChanged(`${facts}_passes.inc`, registrationSource(engine));
  }
  execute(cmake, ["--build", cmakeFolder, "--parallel", jobs], { env });
  shipEngineLicenses(emscripten);
}
