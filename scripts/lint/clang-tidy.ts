// Runs clang-tidy on every core, on the files that have changed since it last passed them.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { execute, SetupError } from "../support/commands.ts";
import { buildFolder, llvmGenerated, llvmSource, projectRoot } from "../support/paths.ts";
import { findToolchain } from "../support/toolchain.ts";
import { clangTool, listFiles } from "./tools.ts";

const passedFolder = join(buildFolder, "passed-clang-tidy");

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
    `-I${buildFolder}/wasm/facts`,
    ...(file.endsWith(".c") ? [] : [`-isystem${llvmGenerated}/patched/mlir/include`]),
    `-isystem${llvmSource}/mlir/tools`,
    ...folders.map((folder, index) => `-isystem${upstream[index]}/${folder}`),
    ...(file.endsWith(".c")
      ? ["-std=c11", ...withoutOverflowBuiltins]
      : ["-std=c++17", "-fno-exceptions", "-fno-rtti"]),
  ];
}

/** A file stands for a pass of `command` on these very texts. C++ includes nothing of the core. */
function stampOf(file: string, command: string[], shared: string[]): string {
  const hash = createHash("sha256").update(command.join("\0"));
  const inputs = shared.filter((path) => file.endsWith(".c") || !path.startsWith("wasm/core/"));
  for (const path of [file, ...inputs]) hash.update(readFileSync(join(projectRoot, path)));
  return join(passedFolder, hash.digest("hex"));
}

/** With no file named, it takes all. */
export async function runClangTidy(named: string[]): Promise<void> {
  const { emscripten, env } = findToolchain();
  const cache = execute(join(emscripten, "em-config"), ["CACHE"], { env, stdio: "pipe" }).trim();
  const tidy = clangTool("clang-tidy");
  const shared = listFiles("*.h", "*.clang-tidy");
  // The slow ones go first, so that no core waits at the end.
  // The last lesson's C++ includes what only its own build generates.
  const cpp = listFiles("*.cpp", ":!web/lessons");
  const files = named.length > 0 ? named : [...cpp, ...listFiles("*.c")];
  const queue = files
    .map((file) => {
      const args = ["--quiet", file, "--", ...compilerFlags(file, join(cache, "sysroot"))];
      return { file, args, stamp: stampOf(file, [tidy, ...args], shared) };
    })
    .filter(({ stamp }) => !existsSync(stamp));
  console.error(`${queue.length} of ${files.length} files have changed since they last passed`);

  mkdirSync(passedFolder, { recursive: true });
  const failed: string[] = [];
  const work = async () => {
    for (let next = queue.shift(); next; next = queue.shift()) {
      const { file, args, stamp } = next;
      await promisify(execFile)(tidy, args, { cwd: projectRoot }).then(
        () => writeFileSync(stamp, ""),
        ({ stdout, stderr }) => {
          console.error(stdout || stderr);
          failed.push(file);
        },
      );
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) throw new SetupError(`clang-tidy objects to ${failed.join(", ")}`);
}
