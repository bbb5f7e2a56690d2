import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { llvmSource, projectRoot } from "../../scripts/support/paths.ts";
import { nativeTools } from "../../scripts/support/toolchain.ts";

/** Runs LLVM's lit on the folder `test` in `cwd`, with FileCheck and that project's commands on PATH. */
export function lit(cwd, ...flags) {
  const folders = [
    dirname(process.execPath),
    join(cwd, "node_modules/.bin"),
    join(nativeTools(), "../libexec/llvm"),
    process.env.PATH,
  ];
  return spawnSync(
    join(nativeTools(), "python"),
    ["-B", join(llvmSource, "llvm/utils/lit/lit.py"), "-v", ...flags, "test"],
    { cwd, encoding: "utf8", env: { ...process.env, PATH: folders.join(delimiter) } },
  );
}

/** Puts `mlir-lab-opt` where npm would. */
export function installOpt(cwd) {
  const { bin } = JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8"));
  mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
  symlinkSync(join(projectRoot, bin["mlir-lab-opt"]), join(cwd, "node_modules/.bin/mlir-lab-opt"));
}
