import { join } from "node:path";
import { writeIfChanged } from "../support/files.ts";
import { projectRoot } from "../support/paths.ts";
import { dialectSource } from "./dialect-source.ts";
import { odsFiles } from "./manifest.ts";
import { type OpModel, readDialect } from "./op-model.ts";
import { catalogSource } from "./pass-facts.ts";

export function generateCatalog(): void {
  writeIfChanged(join(projectRoot, "web/lib/engine/catalog.generated.ts"), catalogSource());
}

/** Writes the builders and views of every bundled dialect, and returns their ops. */
export function generateDialects(): OpModel[] {
  return Object.keys(odsFiles).flatMap((dialect) => {
    const ops = readDialect(dialect);
    const file = join(projectRoot, `web/lib/building/ods/${dialect}.generated.ts`);
    writeIfChanged(file, dialectSource(ops));
    return ops;
  });
}
