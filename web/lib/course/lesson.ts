// A lesson is plain data. docs/teaching.md describes the files that it is read from.

import { errorAt } from "../diagnostics/diagnostic.ts";
import { MLIRError } from "../diagnostics/errors.ts";
import type { Job, JobOptions } from "../job/job.ts";
import type { LessonTest } from "./lesson-tests.ts";

export const workFileNames = [
  "input.mlir",
  "dialect.mlir",
  "patterns.mlir",
  "patterns.pdll",
  "script.js",
  "script.ts",
] as const;

export type WorkFileName = (typeof workFileNames)[number];

/** The texts that make up a job: a starter, a solution or a submission. */
export type WorkFiles = Partial<Record<WorkFileName, string>>;

/** The texts of a lesson's folder, by their paths in it, with forward slashes. */
export type LessonFiles = Readonly<Record<string, string>>;

export interface Lesson {
  /** The name of its folder, without a number in front. Save progress under this. */
  id: string;
  title: string;
  /** These five are Markdown. `explanation` goes with the solution, and may be empty. */
  text: string;
  task: string;
  hints: string[];
  explanation: string;
  /** The sections that follow the hints or the solution, such as further reading. */
  afterword: string;
  /** On a site: the pictures and other files that the text links to, by their paths in its folder. */
  attachments?: string[];
  /** The files that a student hands in. A check takes all others from `starter`. */
  edit: WorkFileName[];
  starter: WorkFiles;
  /** Has the files of `edit`. A lesson may be published without it. */
  solution?: WorkFiles;
  /** Answers that must fail, by name. Each has the files in which it differs from the solution. */
  wrong: Record<string, WorkFiles>;
  options: JobOptions;
  pipeline?: string;
  tests: LessonTest[];
}

/** A pipeline that does nothing: without one, a job without patterns would still fold. */
export const noPasses = "builtin.module()";

export function lessonError(file: string, line: number, message: string, column = 1): MLIRError {
  return new MLIRError([
    errorAt("invalid-lesson", { file, line, column: line && column }, message),
  ]);
}

export type LessonJob = Job & { ir: string };

/** The job that runs `files`, with the lesson's starter for those that are not given. */
export function lessonJob(lesson: Lesson, files: WorkFiles = {}): LessonJob {
  const all = { ...lesson.starter, ...files };
  const patterns = "patterns.pdll" in all ? "patterns.pdll" : "patterns.mlir";
  const script = "script.ts" in all ? "script.ts" : "script.js";
  const dialect = all["dialect.mlir"];
  return {
    ir: all["input.mlir"] ?? "",
    patterns: all[patterns],
    patternLanguage: patterns === "patterns.pdll" ? "pdll" : "pdl",
    dialects: dialect === undefined ? [] : [dialect],
    script: all[script],
    pipeline: lesson.pipeline ?? (patterns in all || script in all ? undefined : noPasses),
    options: lesson.options,
    fileNames: { ir: "input.mlir", patterns, dialects: ["dialect.mlir"], script },
  };
}
