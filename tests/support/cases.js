import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const casesFolder = fileURLToPath(new URL("../cases", import.meta.url));

function readCase(group, name) {
  const folder = join(casesFolder, group, name);
  const read = (file) =>
    existsSync(join(folder, file)) ? readFileSync(join(folder, file), "utf8") : undefined;
  const patternFiles = ["patterns.mlir", "patterns.pdll", "patterns.td"].filter(read);
  const dialectFile = ["dialect.mlir", "dialect.td"].find(read);
  const ods = read("dialect.td") && { language: "ods", text: read("dialect.td") };
  return (patternFiles.length > 0 ? patternFiles : [undefined]).map((patternFile) => ({
    title: `${group}/${name} ${patternFile ?? ""}`,
    folder,
    patternFile,
    dialectFile,
    spec: JSON.parse(read("case.json")),
    expected: read("expected.mlir") ?? read("expected.txt"),
    job: {
      ir: read("input.mlir"),
      patterns: patternFile && read(patternFile),
      patternLanguage: { "patterns.pdll": "pdll", "patterns.td": "drr" }[patternFile] ?? "pdl",
      dialects: [read("dialect.mlir"), ods].filter(Boolean),
      ...(ods && { includes: { "dialect.td": ods.text } }),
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
