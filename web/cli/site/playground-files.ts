// The package holds the engine and its data once, in the library. The playground's copies, whose
// names hold a hash, are left out by `files` in package.json, and come from there.

import { copyFileSync, cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const playgroundFolder = fileURLToPath(new URL("../../playground", import.meta.url));
export const libraryFolder = fileURLToPath(new URL("../../lib", import.meta.url));

/** For each such path in the playground, the path in the library. */
export function sharedFiles(): Map<string, string> {
  const list = new URL("../../shared-files.json", import.meta.url);
  return new Map(JSON.parse(readFileSync(list, "utf8")));
}

/** In a clone, `npm start` serves while the full engine is still being built. */
export const isBuilt = (original: string) => existsSync(join(libraryFolder, original));

/** Without the pictures and files of the built-in lessons, which a site may not have. */
export function copyPlayground(to: string): void {
  const filter = (path: string) => path !== join(playgroundFolder, "lessons");
  cpSync(playgroundFolder, to, { recursive: true, filter });
  for (const [path, original] of sharedFiles()) {
    copyFileSync(join(libraryFolder, original), join(to, path));
  }
}
