import { cpSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { distFolder, projectRoot } from "../../scripts/support/paths.ts";

/** Makes `folder` a clone as `npm start` has it before the full engine is built. */
export function buildWithoutFullEngine(folder) {
  rmSync(folder, { recursive: true, force: true });
  cpSync(distFolder, join(folder, "dist"), {
    recursive: true,
    filter: (path) => !path.includes("mlir-lab-full"),
  });
  cpSync(join(projectRoot, "package.json"), join(folder, "package.json"));
  symlinkSync(join(projectRoot, "node_modules"), join(folder, "node_modules"));
  const engine = "lib/engine/mlir-lab-full.wasm";
  return {
    command: join(folder, "dist/cli/main.js"),
    finish: () => cpSync(join(distFolder, engine), join(folder, "dist", engine)),
  };
}
