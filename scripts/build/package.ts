import { chmodSync, copyFileSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { generateDialects } from "../ops/generate.ts";
import { odsDocsOf } from "../ops/ods-docs.ts";
import { announce, executePackage } from "./commands.ts";
import { shipPackageLicenses } from "./licenses.ts";
import { collectOdsIncludes } from "./ods-includes.ts";
import { distFolder, projectRoot, versions } from "./paths.ts";

/** Sucrase is many files, some of them CommonJS: slow to load, and of no use to an import map. */
function inlineSucrase(): void {
  const { metafile } = buildSync({
    absWorkingDir: projectRoot,
    entryPoints: ["web/lib/job/script-compiler.ts"],
    outdir: join(distFolder, "lib/job"),
    bundle: true,
    format: "esm",
    minify: true,
    metafile: true,
  });
  shipPackageLicenses(Object.keys(metafile.inputs));
}

/** Writes dist/lib, dist/cli and dist/lessons. */
export function buildPackage(wasmFile: string): void {
  announce("Building the library and the command");
  for (const folder of ["lib", "cli", "lessons"])
    rmSync(join(distFolder, folder), { recursive: true, force: true });
  const ops = generateDialects();
  executePackage("tsc", []);
  inlineSucrase();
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
