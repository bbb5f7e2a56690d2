// `npm start` serves the playground before the full engine is built. So the site names that file by
// what it is made from, where Vite would go by its content.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

/** The small engine stands for the tools, and for what the build generates for both. */
const ingredients = ["dist/lib/engine/mlir-lab.wasm", "CMakeLists.txt", "wasm", "scripts/ops"];

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesAt(join(path, name)));
}

/** Its name in the site's `assets`. */
export function fullEngineName(project: string): string {
  const hash = createHash("sha256");
  for (const file of ingredients.flatMap((path) => filesAt(join(project, path)))) {
    hash.update(readFileSync(file));
  }
  return `mlir-lab-full-${hash.digest("hex").slice(0, 12)}.wasm`;
}

/** Makes the library look for the full engine under `name`. The build copies it there. */
export function renamingFullEngine(name: string): Plugin {
  const mention = 'new URL("./mlir-lab-full.wasm"';
  return {
    name: "renaming-full-engine",
    enforce: "pre",
    transform: {
      filter: { code: mention },
      handler: (code) => code.replace(mention, `new URL(/* @vite-ignore */ "./${name}"`),
    },
  };
}
