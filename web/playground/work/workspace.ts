import type { Job, JobOptions } from "mlir-lab";
import * as v from "valibot";
import {
  driverNames,
  greedyDefaults,
  largestCount,
  simplificationLevels,
} from "../../lib/drivers/defaults.ts";
import { opKey } from "../protocol/messages.ts";
import { between, flag, oneOf, optional, read, text } from "../protocol/schemas.ts";
import {
  type DialectFile,
  firstDialectName,
  languageOf,
  objectionToFiles,
} from "./dialect-files.ts";

/** Of links, stored work and saved files. Fields may be added to a version, each with a default. */
export const formatVersion = 2;

/** Of dialects and ops. An empty list becomes undefined, so that it counts as the default. */
const names = v.pipe(
  optional(v.array(v.pipe(text, v.regex(/^[^\s,\p{Cc}]+$/u, "expected a dialect or an op")))),
  v.transform((given) => (given?.length ? given : undefined)),
);

/** Undefined stands for the library's default. */
const options = v.object({
  fold: v.nullish(flag, greedyDefaults.fold),
  dce: v.nullish(flag, greedyDefaults.dce),
  cseConstants: v.nullish(flag, greedyDefaults.cseConstants),
  topDown: v.nullish(flag, greedyDefaults.topDown),
  regionSimplification: optional(oneOf(...simplificationLevels)),
  maxIterations: optional(between(1, largestCount)),
  maxRewrites: optional(between(0, largestCount)),
  allowUnregisteredDialects: v.nullish(flag, false),
  pipelineOnly: v.nullish(flag, false),
  /** This alone has another default than in the library. */
  tracePasses: v.nullish(flag, true),
  driver: optional(oneOf(...driverNames)),
  legal: names,
  illegal: names,
  engine: optional(oneOf("small", "full")),
});

/** An editor has only one kind of line end. */
const source = v.pipe(
  v.nullish(text, ""),
  v.transform((given) => given.replace(/\r\n?/g, "\n")),
);

/** The editor always has a file to show. */
const dialects = v.pipe(
  v.nullish(v.array(v.object({ name: text, text: source })), []),
  v.rawCheck(({ dataset, addIssue }) => {
    const message = dataset.typed && objectionToFiles(dataset.value);
    if (message) addIssue({ message });
  }),
  v.transform((files) => (files.length > 0 ? files : [{ name: firstDialectName, text: "" }])),
);

/** What the Run view runs. An argument that is blank or absent stands for an example. */
const exec = v.object({
  entry: optional(text),
  arguments: v.nullish(v.array(text), []),
  of: v.nullish(oneOf("input", "result"), "result"),
});

/** What a user writes. */
const work = v.object({
  title: v.nullish(text, "Untitled"),
  ir: source,
  patterns: source,
  patternLanguage: v.nullish(oneOf("pdl", "pdll", "drr"), "pdll"),
  dialects,
  script: source,
  pipeline: source,
  options: v.nullish(options, {}),
  check: v.nullish(flag, false),
  exec: v.nullish(exec, {}),
  struct: v.nullish(text, "!llvm.struct<(i8, i32, i16, ptr, i8)>"),
  target: v.nullish(text, "x86_64-linux-gnu"),
});

/** Where they are looking. */
const position = v.object({
  view: v.nullish(
    oneOf(
      "result",
      "run",
      "timeline",
      "why-not",
      "graph",
      "conversion",
      "generated",
      "reference",
      "structs",
    ),
    "result",
  ),
  step: v.nullish(between(0, largestCount), 0),
  op: optional(opKey),
});

export type Work = v.InferOutput<typeof work>;
export type Options = Work["options"];
export type Position = v.InferOutput<typeof position>;
export type Workspace = Work & Position;

export const sourceNames = ["ir", "patterns", "script", "dialect"] as const;
export type SourceName = (typeof sourceNames)[number];

export const readWork = (value: unknown): Work => read(work, value);
export const readPosition = (value: unknown): Position => read(position, value);

export function readWorkspace(value: unknown): Workspace {
  return { ...readWork(value), ...readPosition(value) };
}

const versioned = v.object({ version: between(1, largestCount) });

export class NewerFormatError extends Error {}

export function serialize(workspace: Workspace): string {
  return JSON.stringify({ version: formatVersion, ...workspace });
}

/** Version 1 has one dialect, in IRDL and without a name. */
const dialectOfVersion1 = v.object({ dialect: source });

/** A page writes every option that it has. One without this counted a pass as one step. */
const ofEarlierPage = v.object({
  options: v.object({ fold: flag, tracePasses: v.optional(v.never()) }),
});

export function deserialize(json: string): Workspace {
  const stored: unknown = JSON.parse(json);
  const { version } = read(versioned, stored);
  if (version > formatVersion) throw new NewerFormatError(`it has format version ${version}`);
  const workspace = readWorkspace({
    ...(stored as object),
    ...(version === 1 && changeOfTexts(read(dialectOfVersion1, stored))),
  });
  // Its step must stay the one that it was.
  if (v.is(ofEarlierPage, stored) && workspace.step > 0 && !isBlank(workspace.pipeline))
    workspace.options.tracePasses = false;
  return workspace;
}

/** The editors that hold one text. */
export const singleSources = ["ir", "patterns", "script"] as const;
export type SingleSource = (typeof singleSources)[number];

const patternFiles = { pdll: "patterns.pdll", pdl: "patterns.mlir", drr: "patterns.td" };

export function fileNamesOf({ patternLanguage }: Work): Record<SingleSource, string> {
  return { ir: "input.mlir", patterns: patternFiles[patternLanguage], script: "script.js" };
}

/** All that an editor holds. */
export function textOf(work: Work, source: SourceName): string {
  return source === "dialect" ? work.dialects.map(({ text }) => text).join("\n") : work[source];
}

/** For work with one dialect in IRDL. */
function changeOfTexts(texts: Partial<Record<SourceName, string>>): Partial<Work> {
  const { dialect, ...others } = texts;
  if (dialect === undefined) return others;
  return { ...others, dialects: [{ name: firstDialectName, text: dialect }] };
}

export const sourceOfFile: Readonly<Record<string, SourceName>> = {
  "input.mlir": "ir",
  "patterns.pdll": "patterns",
  "patterns.mlir": "patterns",
  "script.js": "script",
  "script.ts": "script",
  "dialect.mlir": "dialect",
};

export function textsOfFiles(files: Record<string, string>): Partial<Work> {
  const texts = Object.entries(files).map(([name, text]) => [sourceOfFile[name], text]);
  return {
    ...changeOfTexts(Object.fromEntries(texts)),
    ...("patterns.pdll" in files && { patternLanguage: "pdll" }),
    ...("patterns.mlir" in files && { patternLanguage: "pdl" }),
  };
}

export const isBlank = (text: string) => !/\S/.test(text);

export const defaultOptions = read(options, {});

/** The options that are not at their defaults. */
export function changedOptions(given: Options): Partial<Options> {
  const isChanged = ([name, value]: [string, unknown]) =>
    value !== defaultOptions[name as keyof Options];
  return Object.fromEntries(Object.entries(given).filter(isChanged));
}

/** Then the driver does not run, and its options say nothing about the result. */
export function runsOnlyPasses({ pipeline, patterns, script, options }: Work): boolean {
  const asksForDriver = options.driver !== undefined || !isBlank(patterns) || !isBlank(script);
  return options.pipelineOnly || (!isBlank(pipeline) && !asksForDriver);
}

export const usesConversion = ({ driver }: JobOptions) => driver === "partial" || driver === "full";

export function dialectFilesInUse({ dialects }: Work): DialectFile[] {
  return dialects.filter(({ text }) => !isBlank(text));
}

export function jobOf(work: Work): Job {
  const { ir, patterns, patternLanguage, script, pipeline, check } = work;
  const files = dialectFilesInUse(work);
  const dialects = files.map((file) =>
    languageOf(file) === "ods" ? { language: "ods" as const, text: file.text } : file.text,
  );
  // Exported scripts have a name here even if there is no dialect, and are known by their text.
  const dialectNames = files.length > 0 ? files.map(({ name }) => name) : [firstDialectName];
  return {
    ir,
    ...(!isBlank(patterns) && { patterns, patternLanguage }),
    ...(files.length > 0 && { dialects }),
    ...(!isBlank(script) && { script }),
    ...(!isBlank(pipeline) && { pipeline }),
    ...(check && { check }),
    options: changedOptions(work.options),
    fileNames: { ...fileNamesOf(work), dialects: dialectNames },
  };
}
