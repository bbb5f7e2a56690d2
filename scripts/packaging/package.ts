import { chmodSync, copyFileSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateDialects } from "../ops/generate.ts";
import { odsDocsOf } from "../ops/ods-docs.ts";
import { collectOdsIncludes } from "../ops/ods-includes.ts";
import { announce, executePackage } from "../support/commands.ts";
import { distFolder, projectRoot, versions } from "../support/paths.ts";
import { bundleScriptCompiler, joinMainModules } from "./bundling.ts";

/** Writes dist/lib, dist/cli and dist/lessons. */
export async function buildPackage(wasmFile: string): Promise<void> {
  announce("Building the library and the command");
  for (const folder of ["lib", "cli", "lessons"])
    rmSync(join(distFolder, folder), { recursive: true, force: true });
  const ops = generateDialects();
  executePackage("tsc", []);
  await joinMainModules();
  await bundleScriptCompiler();
  writeFileSync(join(distFolder, "lib/ods-docs.json"), JSON.stringify(odsDocsOf(ops)));
  cpSync(join(projectRoot, "web/lessons"), join(distFolder, "lessons"), { recursive: true });
  copyFileSync(wasmFile, join(distFolder, "lib/engine/mlir-lab.wasm"));
  writeFileSync(
    join(distFolder, "lib/engine/ods-includes.json"),
    JSON.stringify(collectOdsIncludes()),
  );
  writeFileSync(join(distFolder, "cli/upstream.json"), JSON.stringify({ llvm: versions.llvm }));
  chmodSync(join(distFolder, "cli/main.js"), 0o755);
}
