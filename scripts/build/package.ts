import { chmodSync, copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { announce, executePackage } from "./commands.ts";
import { collectOdsIncludes } from "./ods-includes.ts";
import { distFolder, versions } from "./paths.ts";

/** Writes dist/lib and dist/cli. */
export function buildPackage(wasmFile: string): void {
  announce("Building the library and the command");
  for (const folder of ["lib", "cli"])
    rmSync(join(distFolder, folder), { recursive: true, force: true });
  executePackage("tsc", []);
  copyFileSync(wasmFile, join(distFolder, "lib/engine/mlir-lab.wasm"));
  writeFileSync(
    join(distFolder, "lib/engine/ods-includes.json"),
    JSON.stringify(collectOdsIncludes()),
  );
  writeFileSync(join(distFolder, "cli/upstream.json"), JSON.stringify({ llvm: versions.llvm }));
  chmodSync(join(distFolder, "cli/main.js"), 0o755);
}

export function buildPlayground(): void {
  announce("Building the playground");
  executePackage("vite", ["build", "web/playground", "--logLevel", "warn"]);
}
