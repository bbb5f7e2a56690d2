import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { absentDialectOf } from "../../web/lib/tablegen/upstream-includes.ts";
import { SetupError } from "../support/commands.ts";
import { llvmGenerated, llvmSource } from "../support/paths.ts";

export const includeFolders = [
  join(llvmSource, "mlir/include"),
  join(llvmGenerated, "tools/mlir/include"),
];

function readOds(path: string): string | undefined {
  const file = includeFolders.map((folder) => join(folder, path)).find(existsSync);
  return file && readFileSync(file, "utf8");
}

/** Upstream's `.td` and `.pdll` files, but for those of other dialects, and the conversion passes. */
function listIncludable(): string[] {
  return readdirSync(join(llvmSource, "mlir/include"), { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => /\.(td|pdll)$/.test(path) && !absentDialectOf(path))
    .filter((path) => !path.startsWith("mlir/Conversion/"))
    .sort();
}

/** The files that PDLL can include and all that they include, by the path in an `#include`. */
export function collectOdsIncludes(): Record<string, string> {
  const files: Record<string, string> = {};
  const add = (path: string, from = "") => {
    if (path in files) return;
    // IRDL's and UB's files name each other without a folder.
    const fullPath = path.includes("/") ? path : posix.join(posix.dirname(from), path);
    const text = readOds(fullPath);
    if (text === undefined) throw new SetupError(`upstream has no ${path}`);
    files[path] = text;
    for (const [, included = ""] of text.matchAll(/^#?include "(.*)"/gm)) add(included, fullPath);
  };
  for (const path of listIncludable()) add(path);
  return files;
}
