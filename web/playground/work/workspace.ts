import type { Job } from "mlir-lab";
import type { WorkFileName, WorkFiles } from "mlir-lab/course";
import { opKey } from "../protocol/messages.ts";
import { between, flag, oneOf, optional, record, text, withDefault } from "../protocol/shapes.ts";

/** Of links, stored work and saved files. Fields may be added to a version, each with a default. */
export const formatVersion = 1;

export const largestCount = 2 ** 31 - 1;

/** Undefined stands for the library's default. */
const options = record({
  fold: withDefault(flag, true),
  dce: withDefault(flag, true),
  cseConstants: withDefault(flag, true),
  topDown: withDefault(flag, false),
  regionSimplification: optional(oneOf("disabled", "normal", "aggressive")),
  maxIterations: optional(between(1, largestCount)),
  maxRewrites: optional(between(0, largestCount)),
  allowUnregisteredDialects: withDefault(flag, false),
  pipelineOnly: withDefault(flag, false),
});

/** An editor has only one kind of line end. */
const source = (value: unknown) => withDefault(text, "")(value).replace(/\r\n?/g, "\n");

/** What a user writes. */
export const readWork = record({
  title: withDefault(text, "Untitled"),
  ir: source,
  patterns: source,
  patternLanguage: withDefault(oneOf("pdl", "pdll"), "pdll" as const),
  dialect: source,
  script: source,
  pipeline: source,
  options: (value: unknown) => options(value ?? {}),
  check: withDefault(flag, false),
  struct: withDefault(text, "!llvm.struct<(i8, i32, i16, ptr, i8)>"),
  target: withDefault(text, "x86_64-linux-gnu"),
});

/** Where they are looking. */
export const readPosition = record({
  view: withDefault(
    oneOf("result", "timeline", "why-not", "graph", "generated", "structs"),
    "result" as const,
  ),
  step: withDefault(between(0, largestCount), 0),
  op: optional(opKey),
});

export type Work = ReturnType<typeof readWork>;
export type Options = Work["options"];
export type Position = ReturnType<typeof readPosition>;
export type Workspace = Work & Position;

export const sourceNames = ["ir", "patterns", "script", "dialect"] as const;
export type SourceName = (typeof sourceNames)[number];

export function readWorkspace(value: unknown): Workspace {
  return { ...readWork(value), ...readPosition(value) };
}

export class NewerFormatError extends Error {}

export function serialize(workspace: Workspace): string {
  return JSON.stringify({ version: formatVersion, ...workspace });
}

export function deserialize(json: string): Workspace {
  const stored: unknown = JSON.parse(json);
  const { version } = record({ version: between(1, largestCount) })(stored);
  if (version > formatVersion) throw new NewerFormatError(`it has format version ${version}`);
  return readWorkspace(stored);
}

export function fileNamesOf({ patternLanguage }: Work): Record<SourceName, string> {
  return {
    ir: "input.mlir",
    patterns: patternLanguage === "pdll" ? "patterns.pdll" : "patterns.mlir",
    script: "script.js",
    dialect: "dialect.mlir",
  };
}

export const sourceOfFile: Record<WorkFileName, SourceName> = {
  "input.mlir": "ir",
  "patterns.pdll": "patterns",
  "patterns.mlir": "patterns",
  "script.js": "script",
  "script.ts": "script",
  "dialect.mlir": "dialect",
};

export function textsOfFiles(files: WorkFiles): Partial<Work> {
  const texts = Object.entries(files).map(([name, text]) => [
    sourceOfFile[name as WorkFileName],
    text,
  ]);
  return {
    ...Object.fromEntries(texts),
    ...("patterns.pdll" in files && { patternLanguage: "pdll" }),
    ...("patterns.mlir" in files && { patternLanguage: "pdl" }),
  };
}

export const isBlank = (text: string) => !/\S/.test(text);

export const defaultOptions = options({});

/** The options that are not at their defaults. */
export function changedOptions(given: Options): Partial<Options> {
  const isChanged = ([name, value]: [string, unknown]) =>
    value !== defaultOptions[name as keyof Options];
  return Object.fromEntries(Object.entries(given).filter(isChanged));
}

/** Then the driver does not run, and its options say nothing about the result. */
export function runsOnlyPasses({ pipeline, patterns, script, options }: Work): boolean {
  return options.pipelineOnly || (!isBlank(pipeline) && isBlank(patterns) && isBlank(script));
}

export function jobOf(work: Work): Job {
  const { ir, patterns, patternLanguage, dialect, script, pipeline, check } = work;
  const { dialect: dialectFile, ...fileNames } = fileNamesOf(work);
  return {
    ir,
    ...(!isBlank(patterns) && { patterns, patternLanguage }),
    ...(!isBlank(dialect) && { dialects: [dialect] }),
    ...(!isBlank(script) && { script }),
    ...(!isBlank(pipeline) && { pipeline }),
    ...(check && { check }),
    options: changedOptions(work.options),
    fileNames: { ...fileNames, dialects: [dialectFile] },
  };
}
