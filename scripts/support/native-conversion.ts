// Builds native_conversion.cpp against the cached native MLIR.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { execute, requireOnPath } from "./commands.ts";
import { llvmCache, projectRoot } from "./paths.ts";
import { nativeTools } from "./toolchain.ts";

export interface NativeConversionJob {
  ir: string;
  /** PDL, which may call `convertValue` and its like. */
  patterns: string;
  mode: "partial" | "full" | "analysis";
  /** Each names an op, a dialect, or with "" the unknown ops. */
  rules: [action: "legal" | "illegal" | "by-types" | "recursive", name: string][];
  /** What each type becomes; no other has a conversion. */
  types: Record<string, string>;
  /** Each creates an op such as "bridge.source". */
  materializations: ("source" | "target" | "argument")[];
  structural: boolean;
}

/** Returns the program's path. It is compiled once for each version of its source. */
export function nativeConversionDriver(): string {
  const source = join(projectRoot, "scripts/support/native_conversion.cpp");
  const key = createHash("sha1").update(readFileSync(source)).digest("hex");
  const program = join(llvmCache, `native-conversion-${key}`);
  if (existsSync(program)) return program;

  const prefix = dirname(nativeTools());
  const lib = join(prefix, "lib");
  const llvm = readdirSync(lib).find((name) => name.startsWith("libLLVM.so")) ?? "libLLVM.so";
  const partial = `${program}.${process.pid}`;
  execute(requireOnPath("g++", "Install it with your system's package manager."), [
    ...[
      "-std=c++17",
      "-O2",
      "-w",
      "-DNDEBUG",
      "-I",
      join(prefix, "include"),
      source,
      "-o",
      partial,
    ],
    ...["-L", lib, `-Wl,-rpath,${lib}`, "-lMLIR", join(lib, llvm), "-Wl,--allow-shlib-undefined"],
  ]);
  renameSync(partial, program);
  return program;
}
