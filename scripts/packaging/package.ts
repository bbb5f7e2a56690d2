import { chmodSync, copyFileSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shippedEngine } from "../engine/engine-size.ts";
import { generateCatalog, generateDialects } from "../ops/generate.ts";
import type { EngineName } from "../ops/manifest.ts";
import { odsDocsOf } from "../ops/ods-docs.ts";
import { collectOdsIncludes } from "../ops/ods-includes.ts";
import { passDocs } from "../ops/pass-docs.ts";
import { announce, executePackage } from "../support/commands.ts";
import { distFolder, projectRoot, versions } from "../support/paths.ts";
import { bundleScriptCompiler, joinMainModules } from "./bundling.ts";

/** Writes dist/lib, dist/cli and dist/lessons. */
export async function buildPackage(wasmFiles: Partial<Record<EngineName, string>>): Promise<void> {
  announce("Building the library and the command");
  for (const folder of ["lib", "cli", "lessons"])
    rmSync(join(distFolder, folder), { recursive: true, force: true });
  generateCatalog();
  const ops = generateDialects();
  executePackage("tsc", []);
  await joinMainModules();
  await bundleScriptCompiler();
  writeFileSync(join(distFolder, "lib/ods-docs.json"), JSON.stringify(odsDocsOf(ops)));
  writeFileSync(join(distFolder, "lib/pass-docs.json"), JSON.stringify(passDocs()));
  cpSync(join(projectRoot, "web/lessons"), join(distFolder, "lessons"), { recursive: true });
  for (const [engine, file] of Object.entries(wasmFiles)) {
    copyFileSync(file, shippedEngine(engine as EngineName));
  }
  writeFileSync(
    join(distFolder, "lib/engine/ods-includes.json"),
    JSON.stringify(collectOdsIncludes()),
  );
  writeFileSync(join(distFolder, "cli/upstream.json"), JSON.stringify({ llvm: versions.llvm }));
  chmodSync(join(distFolder, "cli/main.js"), 0o755);
}
