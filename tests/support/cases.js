import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const casesFolder = fileURLToPath(new URL("../cases", import.meta.url));

function readCase(group, name) {
  const folder = join(casesFolder, group, name);
  const read = (file) =>
    existsSync(join(folder, file)) ? readFileSync(join(folder, file), "utf8") : undefined;
  const patternFiles = ["patterns.mlir", "patterns.pdll"].filter(read);
  return (patternFiles.length > 0 ? patternFiles : [undefined]).map((patternFile) => ({
    title: `${group}/${name} ${patternFile ?? ""}`,
    folder,
    patternFile,
    spec: JSON.parse(read("case.json")),
    expected: read("expected.mlir"),
    job: {
      ir: read("input.mlir"),
      patterns: patternFile && read(patternFile),
      patternLanguage: patternFile === "patterns.pdll" ? "pdll" : "pdl",
      dialects: [read("dialect.mlir")].filter(Boolean),
      script: read("script.js"),
    },
  }));
}

/** Each case of tests/cases, once for each language in which it has patterns. */
export const cases = readdirSync(casesFolder, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .flatMap(({ name: group }) =>
    readdirSync(join(casesFolder, group)).flatMap((name) => readCase(group, name)),
  );

export function caseJob(title) {
  return cases.find((entry) => entry.title.startsWith(title)).job;
}
