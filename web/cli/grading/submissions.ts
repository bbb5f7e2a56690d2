// Finds the submissions in what a class has handed in. Each file is graded, refused or listed.

import { extname } from "node:path";
import { handInFile, readHandIn } from "../../lib/course/hand-in.ts";
import type { Lesson, WorkFileName, WorkFiles } from "../../lib/course/lesson.ts";
import { MLIRError } from "../../lib/diagnostics/errors.ts";
import { entryOnDisk, folderOnDisk, type TreeEntry } from "../files/file-tree.ts";
import { compareNames, fileError, isFolder, textOf } from "../files/files.ts";
import { isArchive, listArchive } from "../files/zip-archives.ts";

export type Submission = { path: string; student?: string } & (
  | { files: WorkFiles }
  | { problem: string }
);

const largestFile = 1_000_000;
/** In one entry of a class, so that one student cannot keep the grader busy for hours. */
const mostSubmissions = 200;

const kindOf = (name: string) => extname(name).toLowerCase().replace(".ts", ".js");
const isContainer = (entry: TreeEntry) => entry.kind === "folder" || isArchive(entry);

/** What file managers, archivers and git leave behind. */
const isLitter = ({ name }: TreeEntry) =>
  /^(\._.*|\.DS_Store|__MACOSX|Thumbs\.db|desktop\.ini|\.git)$/s.test(name);
const isHidden = ({ name }: TreeEntry) => name.startsWith(".") || name === "node_modules";

function readText(entry: TreeEntry): string {
  if (entry.kind === "file") return textOf(entry.path, entry.read(largestFile));
  throw fileError(
    "invalid-submission",
    entry.path,
    "a submission must be plain files, not a link or a device",
  );
}

function orRefused(path: string, find: () => Submission[]): Submission[] {
  try {
    return find();
  } catch (error) {
    if (!(error instanceof MLIRError)) throw error;
    return [{ path, problem: error.message }];
  }
}

class SubmissionFinder {
  readonly ignored = new Set<string>();

  constructor(private readonly lesson: Lesson) {}

  private ignore(entries: TreeEntry[]): void {
    for (const { path } of entries) this.ignored.add(path);
  }

  private list(entry: TreeEntry): TreeEntry[] {
    if (entry.kind === "link") return [];
    const all = entry.kind === "folder" ? entry.list() : listArchive(entry);
    const entries = all.filter((inner) => !isLitter(inner));
    this.ignore(entries.filter(isHidden));
    return entries.filter((inner) => !isHidden(inner)).sort((a, b) => compareNames(a.name, b.name));
  }

  /** A copy of a file that the lesson gives, or that the playground exports, is nobody's answer. */
  private isLikeAnswer(entry: TreeEntry, to: readonly string[] = this.lesson.edit): boolean {
    const { name } = entry;
    const isGiven = name === "output.mlir" || Object.hasOwn(this.lesson.starter, name);
    if (isContainer(entry)) return false;
    return to.includes(name) || (!isGiven && to.some((file) => kindOf(file) === kindOf(name)));
  }

  private mayHoldWork(entry: TreeEntry): boolean {
    if (entry.kind !== "folder") {
      return isArchive(entry) || entry.name === handInFile || this.isLikeAnswer(entry);
    }
    try {
      return this.list(entry).some((inner) => this.mayHoldWork(inner));
    } catch {
      // It gets a row, which says why it cannot be read.
      return true;
    }
  }

  /** With `guess`, a file of another name does, where its extension leaves no doubt. */
  private answersAmong(entries: TreeEntry[], guess: boolean): Map<WorkFileName, TreeEntry> {
    const { edit } = this.lesson;
    const answers = new Map<WorkFileName, TreeEntry>();
    for (const name of edit) {
      const alike = entries.filter((entry) => this.isLikeAnswer(entry, [name]));
      const isOnlyOfKind = edit.filter((file) => kindOf(file) === kindOf(name)).length === 1;
      const guessed = guess && isOnlyOfKind && alike.length === 1 ? alike[0] : undefined;
      const answer = alike.find((entry) => entry.name === name) ?? guessed;
      if (answer) answers.set(name, answer);
    }
    return answers;
  }

  private read(path: string, answers: Map<WorkFileName, TreeEntry>): Submission[] {
    return orRefused(path, () => {
      const files = this.lesson.edit.map((name) => {
        const answer = answers.get(name);
        if (!answer) throw fileError("invalid-submission", path, `this submission has no ${name}`);
        return [name, readText(answer)];
      });
      return [{ path, files: Object.fromEntries(files) }];
    });
  }

  private inFile(file: TreeEntry): Submission[] {
    const { edit } = this.lesson;
    const [name, another] = edit as [WorkFileName, ...WorkFileName[]];
    // A link is refused as such, whatever its name.
    if (file.kind === "link") readText(file);
    if (another)
      throw fileError(
        "invalid-submission",
        file.path,
        `this lesson takes a folder with ${edit.join(", ")}`,
      );
    if (kindOf(file.name) !== kindOf(name)) {
      throw fileError(
        "invalid-submission",
        file.path,
        `this lesson takes a ${extname(name)} file, like its ${name}`,
      );
    }
    return this.read(file.path, new Map([[name, file]]));
  }

  private inHandIn(path: string, description: TreeEntry, entries: TreeEntry[]): Submission[] {
    const { student, lessons } = readHandIn(description.path, readText(description));
    const { id } = this.lesson;
    // On macOS, unpacking may take a name's accents apart.
    const own = entries.find(({ name }) => name.normalize() === id.normalize());
    const listed = new Set(lessons.map((lesson) => lesson.normalize()));
    const strangers = entries.filter(
      (entry) => entry !== description && entry !== own && !listed.has(entry.name.normalize()),
    );
    const { message } = fileError(
      "invalid-submission",
      path,
      `this hand-in has no answer to the lesson '${id}'`,
    );
    const found = own ? this.find(own, false) : [{ path, problem: message }];
    const named = found.map((one) => ({ ...one, student, ...(found.length === 1 && { path }) }));
    return [...named, ...this.inRest(strangers)];
  }

  /** What lies beside an answer. */
  private inRest(entries: TreeEntry[]): Submission[] {
    const rivals = new Set(entries.filter((entry) => this.mayHoldWork(entry)));
    this.ignore(entries.filter((entry) => !rivals.has(entry)));
    return this.inClass([...rivals]);
  }

  private inClass(entries: TreeEntry[]): Submission[] {
    return entries.flatMap((entry) => {
      const found = this.find(entry, false);
      if (found.length <= mostSubmissions) return found;
      const problem = `this holds ${found.length} submissions; if it is a class, name it on its own`;
      return [
        { path: entry.path, problem: fileError("invalid-submission", entry.path, problem).message },
      ];
    });
  }

  private inContainer(container: TreeEntry, isNamed: boolean): Submission[] {
    const { path } = container;
    const entries = this.list(container);
    const description = entries.find(({ name }) => name === handInFile);
    if (description) return this.inHandIn(path, description, entries);

    // Packing and unpacking both tend to put one more folder around things.
    const [first, second] = entries;
    if (first && !second && isContainer(first) && (!isNamed || isArchive(container))) {
      const found = this.find(first, isNamed);
      return found.length === 1 ? found.map((one) => ({ ...one, path })) : found;
    }

    const answers = this.answersAmong(entries, !isNamed);
    const rest = entries.filter((entry) => ![...answers.values()].includes(entry));
    const hasRivals = rest.some(
      (entry) => (isNamed && isContainer(entry)) || this.mayHoldWork(entry),
    );
    // Beside others' work, a lone file of another name is no likelier than they to be the folder's own.
    const [only, another] = answers;
    const isOwn = only && (another || only[0] === only[1].name);
    const isClass = isNamed ? hasRivals || (!only && rest.length > 0) : hasRivals && !isOwn;
    if (!isClass) return [...this.read(path, answers), ...this.inRest(rest)];
    // Several files that lie loose among the others' folders may still be somebody's whole answer.
    const isWhole = answers.size > 1 && answers.size === this.lesson.edit.length;
    return isWhole ? [...this.read(path, answers), ...this.inClass(rest)] : this.inClass(entries);
  }

  /** What `isNamed` on the command line is a class, unless it is plainly one submission. */
  find(entry: TreeEntry, isNamed: boolean): Submission[] {
    return orRefused(entry.path, () =>
      isContainer(entry) ? this.inContainer(entry, isNamed) : this.inFile(entry),
    );
  }

  /** A link may lead to a class, but not to a submission. */
  findAt(path: string): Submission[] {
    const entry = entryOnDisk(path);
    if (entry.kind === "link" && isFolder(path)) {
      const behind = this.find(folderOnDisk(path), true);
      if (behind.every((one) => one.path !== path)) return behind;
    }
    return this.find(entry, true);
  }
}

/** `ignored` has the paths of the files and folders that are part of no submission. */
export function findSubmissions(
  lesson: Lesson,
  paths: string[],
): { submissions: Submission[]; ignored: string[] } {
  const finder = new SubmissionFinder(lesson);
  const found = paths.flatMap((path) => finder.findAt(path));
  const submissions = [...new Map(found.map((one) => [one.path, one])).values()];
  return { submissions, ignored: [...finder.ignored] };
}
