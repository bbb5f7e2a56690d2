// A lesson is plain data. docs/teaching.md describes the files that it is read from.

import { errorAt } from "../diagnostics/diagnostic.ts";
import { MLIRError } from "../diagnostics/errors.ts";
import type { Job, JobOptions } from "../job/job.ts";
import type { LessonTest } from "./lesson-tests.ts";
import {
  isODSFile,
  namesOf,
  patternFileNames,
  patternLanguages,
  type WorkFileName,
  type WorkFiles,
} from "./work-files.ts";

export type { WorkFileName, WorkFiles };

/** The playground's views that a lesson can open with. */
export const viewNames = [
  "result",
  "run",
  "conversion",
  "timeline",
  "why-not",
  "reference",
] as const;

/** The texts of a lesson's folder, by their paths in it, with forward slashes. */
export type LessonFiles = Readonly<Record<string, string>>;

export interface Lesson {
  /** The name of its folder, without a number in front. Save progress under this. */
  id: string;
  /** Of its format. */
  version: 1 | 2;
  title: string;
  /** The heading under which a course lists it, with its neighbours that have the same. */
  part?: string;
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
  /** The same for other answers that must pass. */
  right: Record<string, WorkFiles>;
  options: JobOptions;
  pipeline?: string;
  /** The call that the page makes of the result. */
  exec?: { entry?: string | undefined; arguments?: string[] | undefined };
  view?: (typeof viewNames)[number];
  tests: LessonTest[];
}

/** A pipeline that does nothing: without one, a job without patterns would still fold. */
export const noPasses = "builtin.module()";

export function lessonError(file: string, line: number, message: string, column = 1): MLIRError {
  return new MLIRError([
    errorAt("invalid-lesson", { file, line, column: line && column }, message),
  ]);
}

export const needsVersion2 = (what: string) => `${what} needs "version": 2 in lesson.json`;

export type LessonJob = Job & { ir: string };

/** The job that runs `files`, with the lesson's starter for those that are not given. */
export function lessonJob(lesson: Lesson, files: WorkFiles = {}): LessonJob {
  const all = { ...lesson.starter, ...files };
  const patterns = patternFileNames.findLast((name) => name in all) ?? "patterns.mlir";
  const script = "script.ts" in all ? "script.ts" : "script.js";
  const dialects = namesOf(all).filter((name) => name === "dialect.mlir" || isODSFile(name));
  const hasDriver = patterns in all || script in all;
  return {
    ir: all["input.mlir"] ?? "",
    patterns: all[patterns],
    patternLanguage: patternLanguages[patterns],
    dialects: dialects.map((name) => {
      const text = all[name] ?? "";
      return isODSFile(name) ? { language: "ods", text } : text;
    }),
    script: all[script],
    pipeline:
      (all["pipeline.txt"]?.trim() || lesson.pipeline) ?? (hasDriver ? undefined : noPasses),
    options: lesson.options,
    ...(lesson.exec && { exec: lesson.exec }),
    fileNames: { ir: "input.mlir", patterns, dialects, script },
  };
}
