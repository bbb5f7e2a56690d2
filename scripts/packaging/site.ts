// Writes dist/playground: the pages, the built-in course, the service worker that stores them,
// and the API reference.

import { cpSync, existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { buildSync } from "esbuild";
import { findCourse } from "../../web/cli/lessons/lesson-folders.ts";
import { prepareCourse, revisionOf, writeCourse } from "../../web/cli/site/site-course.ts";
import { fullEngineName } from "../../web/playground/bundling/full-engine.ts";
import { shippedEngine } from "../engine/engine-size.ts";
import { announce, executePackage } from "../support/commands.ts";
import { copyWhole } from "../support/files.ts";
import { shipPackageLicenses } from "../support/licenses.ts";
import { distFolder, projectRoot } from "../support/paths.ts";
import { writeApiPages } from "./api-pages.ts";

const site = join(distFolder, "playground");

function buildServiceWorker(fullEngine: string): void {
  const files = readdirSync(site, { recursive: true, encoding: "utf8" })
    .filter((path) => !path.startsWith("licenses") && statSync(join(site, path)).isFile())
    .sort()
    // A name in assets/ holds its hash, so the browser's copy will do, and is not fetched again.
    .map((url) => ({
      url,
      revision: url.startsWith("assets") ? null : revisionOf(join(site, url)),
    }));
  const { metafile } = buildSync({
    absWorkingDir: projectRoot,
    entryPoints: ["web/playground/offline/service-worker.ts"],
    outdir: site,
    define: { SITE_FILES: JSON.stringify(files), FULL_ENGINE_PATH: JSON.stringify(fullEngine) },
    bundle: true,
    minify: true,
    metafile: true,
  });
  shipPackageLicenses(Object.keys(metafile.inputs));
}

/** See web/cli/site/playground-files.ts. */
function listSharedFiles(fullEngine: string): void {
  const assets = readdirSync(join(site, "assets"));
  const pairs = [
    "engine/mlir-lab.wasm",
    "engine/ods-includes.json",
    "ods-docs.json",
    "pass-docs.json",
  ].map((path) => {
    const { name, ext } = parse(path);
    const copy = assets.find((asset) => asset.startsWith(`${name}-`) && asset.endsWith(ext));
    if (!copy) throw new Error(`the playground has no copy of ${path}`);
    return [`assets/${copy}`, path];
  });
  pairs.push([fullEngine, "engine/mlir-lab-full.wasm"]);
  writeFileSync(join(distFolder, "shared-files.json"), JSON.stringify(pairs));
}

/** Returns the path of the full engine in the site, where it is put if it has been built. */
export function buildSite(): string {
  announce("Building the playground");
  executePackage("vite", ["build", "web/playground", "--logLevel", "warn"]);
  const fullEngine = `assets/${fullEngineName(projectRoot)}`;
  buildServiceWorker(fullEngine);
  writeCourse(site, prepareCourse(findCourse([]), { solutions: true }));
  listSharedFiles(fullEngine);
  // After the service worker, which would have every visitor download these.
  if (existsSync(shippedEngine("full"))) copyWhole(shippedEngine("full"), join(site, fullEngine));
  writeApiPages(join(site, "api"));
  // The site ships the engine and the library, so it carries their licences beside its own.
  cpSync(join(distFolder, "licenses"), join(site, "licenses"), { recursive: true });
  return join(site, fullEngine);
}
