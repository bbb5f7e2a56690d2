// `npm start` serves the playground before the full engine is built. So the site names that file by
// what it is made from, where Vite would go by its content.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** The small engine stands for the tools, and for what the build generates for both. */
const ingredients = ["dist/lib/engine/mlir-lab.wasm", "CMakeLists.txt", "wasm", "scripts/ops"];

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesAt(join(path, name)));
}

/** Its name in the site's `assets`, where the build copies it. */
export function fullEngineName(project: string): string {
  const hash = createHash("sha256");
  for (const file of ingredients.flatMap((path) => filesAt(join(project, path)))) {
    hash.update(readFileSync(file));
  }
  return `mlir-lab-full-${hash.digest("hex").slice(0, 12)}.wasm`;
}
