// Runs the formatters in checking mode, the linters and the type checker. It needs a build.
// `--fix` formats instead; `--skip-tidy` leaves out clang-tidy, which takes minutes, and
// file names limit it to those files.

import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { checkLayers } from "./lint/layers.ts";
import {
  announce,
  capture,
  execute,
  executePackage,
  runScript,
  SetupError,
} from "./support/commands.ts";
import { llvmGenerated, llvmSource, projectRoot } from "./support/paths.ts";
import { condaPrefix, findToolchain } from "./support/toolchain.ts";

function clangTool(name: string): string {
  const own = process.env.MLIR_LAB_CLANG_TOOLS;
  const alternative = "set MLIR_LAB_CLANG_TOOLS to the bin folder of clang-tools 21";
  return join(
    own || join(condaPrefix("clang-tools-21", ["clang-tools=21"], alternative), "bin"),
    name,
  );
}

function listFiles(...patterns: string[]): string[] {
  const args = ["ls-files", "--cached", "--others", "--exclude-standard", ...patterns];
  return capture("git", args).split("\n").filter(Boolean);
}

/** The analyzer crashes on these builtins with 128-bit integers, so it sees plain arithmetic. */
const withoutOverflowBuiltins = Object.entries({ add: "+", sub: "-", mul: "*" }).map(
  ([name, sign]) =>
    `-D__builtin_${name}_overflow(a,b,result)=({*(result)=(a)${sign}(b);*(result)==0;})`,
);

function compilerFlags(file: string, sysroot: string): string[] {
  const upstream = [llvmSource, llvmSource, llvmSource, llvmGenerated, llvmGenerated];
  const folders = ["llvm/include", "mlir/include", "mlir/lib", "include", "tools/mlir/include"];
  return [
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/compat`,
    "-DNDEBUG",
    "-Iwasm",
    ...folders.map((folder, index) => `-isystem${upstream[index]}/${folder}`),
    ...(file.endsWith(".c")
      ? ["-std=c11", ...withoutOverflowBuiltins]
      : ["-std=c++17", "-fno-exceptions", "-fno-rtti"]),
  ];
}

async function runClangTidy(): Promise<void> {
  const { emscripten, env } = findToolchain();
  const cache = execute(join(emscripten, "em-config"), ["CACHE"], { env, stdio: "pipe" }).trim();
  const tidy = clangTool("clang-tidy");
  const named = process.argv.slice(2).filter((argument) => !argument.startsWith("--"));
  const queue = named.length > 0 ? named : listFiles("*.c", "*.cpp");
  const failed: string[] = [];
  const work = async () => {
    for (let file = queue.shift(); file; file = queue.shift()) {
      const args = ["--quiet", file, "--", ...compilerFlags(file, join(cache, "sysroot"))];
      await promisify(execFile)(tidy, args, { cwd: projectRoot }).catch(({ stdout, stderr }) => {
        console.error(stdout || stderr);
        failed.push(file as string);
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) throw new SetupError(`clang-tidy objects to ${failed.join(", ")}`);
}

await runScript(async () => {
  const fixes = process.argv.includes("--fix");
  announce("clang-format");
  const mode = fixes ? ["-i"] : ["--dry-run", "--Werror"];
  execute(clangTool("clang-format"), [...mode, ...listFiles("*.c", "*.cpp", "*.h")]);
  announce("Biome");
  executePackage("biome", ["check", "--error-on-warnings", ...(fixes ? ["--write"] : [])]);
  if (fixes) return;

  announce("layers");
  checkLayers();
  announce("tsc");
  for (const project of listFiles("tsconfig.json", "*/tsconfig.json")) {
    executePackage("tsc", ["--noEmit", "--project", project]);
  }
  if (process.argv.includes("--skip-tidy")) return;
  announce("clang-tidy");
  await runClangTidy();
});
