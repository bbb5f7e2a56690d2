// Finds submissions on disk, and reads their files.

import { lstatSync } from "node:fs";
import { extname, join } from "node:path";
import type { Lesson, WorkFileName, WorkFiles } from "../lib/course/lesson.ts";
import { fileError, isFolder, listFolder, readTextFile, withSystemErrors } from "./files.ts";

const largestFile = 1_000_000;

const kindOf = (name: string) => extname(name).toLowerCase().replace(".ts", ".js");

/** Folders of this name are added by archivers, and hold no work. */
const entriesOf = (folder: string) => listFolder(folder).filter((name) => name !== "__MACOSX");

/** A folder that has none of the files to hand in holds one submission in each entry. */
export function findSubmissions({ edit }: Lesson, path: string): string[] {
  withSystemErrors(path, "read", () => lstatSync(path));
  const names = isFolder(path) ? entriesOf(path) : [];
  const isOne = names.length === 0 || edit.some((name) => names.includes(name));
  return isOne ? [path] : names.map((name) => join(path, name));
}

/** A link could point at the solution, which the grader would then hand in. */
function inspect(path: string) {
  const entry = withSystemErrors(path, "read", () => lstatSync(path.replace(/(?<=.)[\\/]+$/, "")));
  if (entry.isFile() || entry.isDirectory()) return entry;
  throw fileError(path, "a submission must be plain files, not a link or a device");
}

function readWorkFile(path: string): string {
  inspect(path);
  return readTextFile(path, largestFile);
}

/** A file of another name does, where its extension leaves no doubt. */
function findWorkFile(folder: string, name: WorkFileName, edit: WorkFileName[]): string {
  const names = entriesOf(folder);
  if (names.includes(name)) return join(folder, name);
  const isAlike = (other: string) => kindOf(other) === kindOf(name);
  const [only, another] = names.filter(isAlike);
  if (only && !another && edit.filter(isAlike).length === 1) return join(folder, only);
  throw fileError(folder, `this submission has no ${name}`);
}

export function readSubmission({ edit }: Lesson, path: string): WorkFiles {
  if (inspect(path).isDirectory()) {
    return Object.fromEntries(
      edit.map((name) => [name, readWorkFile(findWorkFile(path, name, edit))]),
    );
  }
  const [name = "", ...others] = edit;
  if (others.length > 0) {
    throw fileError(path, `this lesson takes a folder with ${edit.join(", ")}`);
  }
  if (kindOf(path) !== kindOf(name)) {
    throw fileError(path, `this lesson takes a ${extname(name)} file, like its ${name}`);
  }
  return { [name]: readWorkFile(path) };
}
