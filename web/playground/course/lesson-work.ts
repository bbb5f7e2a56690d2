// Where each file of a lesson is in the playground's work.

import { type Lesson, lessonJob } from "../../lib/course/lesson.ts";
import {
  isODSFile,
  namesOf,
  type WorkFileName,
  type WorkFiles,
} from "../../lib/course/work-files.ts";
import { readWorkspace, type SourceName, type Work, type Workspace } from "../work/workspace.ts";

export function placeOf(name: WorkFileName): SourceName | "pipeline" {
  if (name === "input.mlir") return "ir";
  if (name === "dialect.mlir" || isODSFile(name)) return "dialect";
  return name.split(".")[0] as "patterns" | "script" | "pipeline";
}

/** What a student's text is called in their progress. */
export const storageKeyOf = (name: WorkFileName) => (isODSFile(name) ? name : placeOf(name));

export function textIn(work: Work, name: WorkFileName): string {
  const place = placeOf(name);
  if (place !== "dialect") return work[place];
  return work.dialects.find((file) => file.name === name)?.text ?? "";
}

export function filesIn(work: Work, names: WorkFileName[]): WorkFiles {
  return Object.fromEntries(names.map((name) => [name, textIn(work, name)]));
}

export function isChangedBy(change: Partial<Work>, name: WorkFileName): boolean {
  const place = placeOf(name);
  return (place === "dialect" ? "dialects" : place) in change;
}

/** What puts `files` into `work`, which has the lesson's dialect files already. */
export function changeOfFiles(work: Work, files: WorkFiles): Partial<Work> {
  const dialects = work.dialects.map(({ name, text }) => ({
    name,
    text: files[name as WorkFileName] ?? text,
  }));
  const changes = namesOf(files).map((name) =>
    placeOf(name) === "dialect" ? ["dialects", dialects] : [placeOf(name), files[name]],
  );
  return Object.fromEntries(changes);
}

export function starterOf(lesson: Lesson): Workspace {
  const { title, options, starter, view, exec } = lesson;
  const { pipeline, patternLanguage, patterns } = lessonJob(lesson);
  // A starter begins with the files to edit, so the editor opens at one of those.
  const dialects = namesOf(starter)
    .filter((name) => placeOf(name) === "dialect")
    .map((name) => ({ name, text: "" }));
  const empty = readWorkspace({
    ...{ title, options, view, exec, pipeline, dialects },
    ...(patterns !== undefined && { patternLanguage }),
  });
  return { ...empty, ...changeOfFiles(empty, starter) };
}
