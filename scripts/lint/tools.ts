// The linters' programs, and the files that they are given.

import { join } from "node:path";
import { capture } from "../support/commands.ts";
import { condaPrefix } from "../support/toolchain.ts";

export function clangTool(name: string): string {
  const own = process.env.MLIR_LAB_CLANG_TOOLS;
  const alternative = "set MLIR_LAB_CLANG_TOOLS to the bin folder of clang-tools 21";
  return join(
    own || join(condaPrefix("clang-tools-21", ["clang-tools=21"], alternative), "bin"),
    name,
  );
}

export function listFiles(...patterns: string[]): string[] {
  const args = ["ls-files", "--cached", "--others", "--exclude-standard", ...patterns];
  return capture("git", args).split("\n").filter(Boolean);
}
