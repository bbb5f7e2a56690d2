// Gives a script's files what Node would give them: packages, and `import.meta`.

import { createRequire } from "node:module";
import { dirname, isAbsolute, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { moduleResolve } from "import-meta-resolve";
import type { JobHost } from "../../lib/index.ts";

function resolveAsRequire(specifier: string, from: URL): string {
  const found = createRequire(from).resolve(specifier);
  return isAbsolute(found) ? pathToFileURL(found).href : found;
}

/** Each way finds packages that the other does not: `require` needs no extension, for one. */
function resolvePackage(specifier: string, from: URL, kind: "import" | "require"): string {
  const ways = [() => moduleResolve(specifier, from).href, () => resolveAsRequire(specifier, from)];
  const errors: Error[] = [];
  for (const way of kind === "import" ? ways : ways.reverse()) {
    try {
      return way();
    } catch (error) {
      errors.push(error as Error);
    }
  }
  throw new Error(errors[0]?.message.split("\n")[0]);
}

export function scriptHost(script = "script"): Pick<JobHost, "importPackage" | "importMeta"> {
  const fileAt = (path: string) => resolve(dirname(script), path);
  return {
    importPackage(specifier, { from, kind }) {
      const url = resolvePackage(specifier, pathToFileURL(fileAt(from)), kind);
      return url.endsWith(".json") ? import(url, { with: { type: "json" } }) : import(url);
    },
    importMeta(path) {
      const filename = fileAt(path);
      const url = pathToFileURL(filename);
      return {
        url: url.href,
        filename,
        dirname: dirname(filename),
        resolve: (specifier: string) =>
          /^[./]/.test(specifier)
            ? new URL(specifier, url).href
            : resolvePackage(specifier, url, "import"),
      };
    },
  };
}
