// The forms in which work leaves the page, and how they are read again.

import type { DialectText } from "mlir-lab";
import {
  changedOptions,
  deserialize,
  dialectFilesInUse,
  fileNamesOf,
  isBlank,
  jobOf,
  type Options,
  readWork,
  singleSources,
  type Work,
} from "./workspace.ts";

const settingsPrefix = "\n// Settings for mlir-lab's playground: ";

/** The lowest that has these options: an older page must refuse them, not run without them. */
const versionOf = ({ driver, legal, illegal, engine }: Options) =>
  driver || legal || illegal || engine ? 2 : 1;

/** No file holds the passes and options, so they follow the input, where they move no line. */
function exportedInput(work: Work): string {
  const { ir, pipeline, check } = work;
  const options = changedOptions(work.options);
  if (isBlank(pipeline) && !check && Object.keys(options).length === 0) return ir;
  const settings = JSON.stringify({ version: versionOf(work.options), pipeline, options, check });
  return `${ir}${settingsPrefix}${settings}\n`;
}

export function readExportedInput(text: string): Partial<Work> {
  const start = text.lastIndexOf(settingsPrefix);
  if (start < 0) return { ir: text };
  const [settings = "", ...linesAfter] = text.slice(start + settingsPrefix.length).split("\n");
  try {
    const { pipeline, options, check } = deserialize(settings);
    return { ir: text.slice(0, start) + linesAfter.join("\n"), pipeline, options, check };
  } catch (error) {
    throw new Error(`its line of settings cannot be read (${(error as Error).message})`);
  }
}

/** The texts that are in use, under the names that the command gives them. */
export function filesOf(work: Work): { name: string; text: string }[] {
  const names = fileNamesOf(work);
  const singles = singleSources
    .filter((source) => source === "ir" || !isBlank(work[source]))
    .map((source) => ({
      name: names[source],
      text: source === "ir" ? exportedInput(work) : work[source],
    }));
  return [...singles, ...dialectFilesInUse(work)];
}

function quoteForShell(word: string): string {
  return /^[\w.,=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function commandOf(work: Work): string {
  const { options } = work;
  const names = fileNamesOf(work);
  const flags = {
    patterns: !isBlank(work.patterns) && names.patterns,
    dialect: dialectFilesInUse(work).map(({ name }) => name),
    script: !isBlank(work.script) && names.script,
    // A pasted control character would act on the terminal, quoted or not.
    "pass-pipeline": !isBlank(work.pipeline) && work.pipeline.replace(/\p{Cc}/gu, " "),
    driver: options.driver,
    legal: options.legal?.join(","),
    illegal: options.illegal?.join(","),
    "pipeline-only": options.pipelineOnly,
    "no-fold": !options.fold,
    "no-dce": !options.dce,
    "no-cse-constants": !options.cseConstants,
    "top-down": options.topDown,
    "region-simplification": options.regionSimplification,
    "max-iterations": options.maxIterations,
    "max-rewrites": options.maxRewrites,
    "allow-unregistered-dialect": options.allowUnregisteredDialects,
    engine: options.engine,
    check: work.check,
  };
  const words = Object.entries(flags).flatMap(([flag, value]) => {
    if (value === undefined || value === false) return [];
    if (value === true) return `--${flag}`;
    // By itself, a value such as mlir-opt's flags would be taken for a flag of ours.
    const gap = String(value).startsWith("-") ? "=" : " ";
    return [value].flat().map((one) => `--${flag}${gap}${quoteForShell(String(one))}`);
  });
  return ["npx mlir-lab run", names.ir, ...words].join(" ");
}

function literalOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literalOf).join(", ")}]`;
  if (typeof value === "object" && value && "text" in value) {
    return `{ language: "ods", text: ${literalOf(value.text)} }`;
  }
  if (typeof value !== "string" || !value.includes("\n")) return JSON.stringify(value);
  return `\`${value.replace(/[\\`]|\$\{/g, "\\$&")}\``;
}

const scriptStart = `import { formatDiagnostic, run } from "mlir-lab";

const result = await run({
`;

export function nodeScriptOf(work: Work): string {
  const fields = Object.entries(jobOf(work)).map(
    ([name, value]) => `  ${name}: ${literalOf(value)},\n`,
  );
  return `${scriptStart}${fields.join("")}});

for (const diagnostic of result.diagnostics) console.error(formatDiagnostic(diagnostic));
process.stdout.write(result.output);
process.exitCode = result.status === "ok" ? 0 : 1;
`;
}

/** The job's fields, from JavaScript to JSON: the reverse of `literalOf`. Nothing is evaluated. */
function readFields(fields: string) {
  const json = fields.replace(
    /"[^"\\]*(?:\\.[^"\\]*)*"|`([^`\\]*(?:\\.[^`\\]*)*)`|\b(\w+)(?=: )/gs,
    (token, template?: string, name?: string) => {
      const text = name ?? template?.replace(/\\(.)/gs, "$1");
      return text === undefined ? token : JSON.stringify(text);
    },
  );
  return JSON.parse(`{${json}}`);
}

/** Undefined for any script but one of `nodeScriptOf`. Its texts may have been edited. */
export function readNodeScript(script: string): Work | undefined {
  if (!script.startsWith(scriptStart)) return undefined;
  try {
    const job = readFields(script.slice(scriptStart.length, script.lastIndexOf(",\n});")));
    const dialects = job.dialects?.map((one: string | DialectText, index: number) => ({
      name: job.fileNames.dialects[index],
      text: typeof one === "string" ? one : one.text,
    }));
    const work = readWork({ ...job, dialects });
    if (nodeScriptOf(work).trimEnd() === script.trimEnd()) return work;
  } catch {
    // Refused below.
  }
  throw new Error("its code has been changed since it was exported, and only Node can run that");
}
