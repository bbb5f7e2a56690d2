// Runs the formatters in checking mode, the linters and the type checker. It needs a build.
// `--fix` formats instead; `--skip-tidy` leaves out clang-tidy, which takes minutes, and
// file names limit it to those files.

import { runClangTidy } from "./lint/clang-tidy.ts";
import { checkLayers } from "./lint/layers.ts";
import { clangTool, listFiles } from "./lint/tools.ts";
import { announce, execute, executePackage, runScript } from "./support/commands.ts";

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
  await runClangTidy(process.argv.slice(2).filter((argument) => !argument.startsWith("--")));
});
