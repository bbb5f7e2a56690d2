// The flags of Node that confine a submission's process.

import { existsSync, readFileSync } from "node:fs";
import nodeModule, { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ownPath = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Adds each place where Node looks for the packages that `manifest` needs, and so on for theirs. */
function addDependencies(manifest: string, from: string, paths: Set<string>): void {
  const { dependencies = {} } = JSON.parse(readFileSync(manifest, "utf8"));
  for (const name of Object.keys(dependencies)) {
    for (const modules of createRequire(from).resolve.paths(name) ?? []) {
      const folder = join(modules, name);
      const isNew = !paths.has(folder);
      paths.add(folder);
      const found = join(folder, "package.json");
      if (!existsSync(found)) continue;
      if (isNew) addDependencies(found, found, paths);
      break;
    }
  }
}

/** The library's own code and its dependencies. The built-in lessons are not among these. */
function readablePaths(): string[] {
  const manifest = ownPath("../../../package.json");
  const own = ["process", "confinement", "imports"].map((name) => ownPath(`./${name}.js`));
  const paths = new Set([manifest, ownPath("../../lib"), ...own]);
  addDependencies(manifest, ownPath("../../lib/job/run.js"), paths);
  return [...paths];
}

export function sandboxArguments(megabytes: number): string[] {
  const hasStableName = process.allowedNodeEnvironmentFlags.has("--permission");
  return [
    hasStableName ? "--permission" : "--experimental-permission",
    ...readablePaths().map((path) => `--allow-fs-read=${path}`),
    // Before 22.15, Node runs hooks for imports in a thread. A script cannot import `Worker`.
    ...("registerHooks" in nodeModule ? [] : ["--allow-worker"]),
    // To resolve a link, Node would need leave to read all of the folder that it points at.
    "--preserve-symlinks",
    "--preserve-symlinks-main",
    `--max-old-space-size=${megabytes}`,
    `--wasm-max-mem-pages=${megabytes * 16}`,
    // Few jobs run long enough to repay the optimising compiler, which takes a core from the others.
    "--liftoff-only",
    "--no-warnings",
    ownPath("./process.js"),
  ];
}
