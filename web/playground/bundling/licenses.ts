import { cpSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

/** The site ships the engine and the library, so it carries their licences beside its own. */
export function packageLicenses(folder: string): Plugin {
  return {
    name: "package-licenses",
    writeBundle({ dir = "" }) {
      cpSync(folder, join(dir, "licenses"), { recursive: true });
    },
  };
}
