// The files of a starter, a solution or a submission. A file's name says what it is to a job.

/** Those of version 1 of a lesson. */
const firstNames = [
  "input.mlir",
  "dialect.mlir",
  "patterns.mlir",
  "patterns.pdll",
  "script.js",
  "script.ts",
] as const;

/** Any `.td` file but `patterns.td` is a part of a dialect in ODS. */
export type WorkFileName = (typeof firstNames)[number] | "pipeline.txt" | `${string}.td`;

/** The texts that make up a job: a starter, a solution or a submission. */
export type WorkFiles = Partial<Record<WorkFileName, string>>;

export const patternLanguages = {
  "patterns.mlir": "pdl",
  "patterns.pdll": "pdll",
  "patterns.td": "drr",
} as const;

export const patternFileNames = Object.keys(patternLanguages) as (keyof typeof patternLanguages)[];
export const scriptFileNames = ["script.js", "script.ts"] as const;

export const listOfWorkFiles = `${firstNames.join(", ")}, patterns.td, pipeline.txt and a dialect's NAME.td`;

export const isOfVersion1 = (name: string) => firstNames.some((first) => first === name);

export function isWorkFileName(name: unknown): name is WorkFileName {
  if (typeof name !== "string") return false;
  return isOfVersion1(name) || name === "pipeline.txt" || /^\w[\w.-]*\.td$/.test(name);
}

export const isODSFile = (name: string) => name.endsWith(".td") && name !== "patterns.td";

export const namesOf = (files: WorkFiles) => Object.keys(files) as WorkFileName[];
