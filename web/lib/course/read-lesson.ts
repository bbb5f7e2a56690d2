import { normalizeSource } from "../diagnostics/source-text.ts";
import {
  type Lesson,
  type LessonFiles,
  lessonError,
  type WorkFileName,
  type WorkFiles,
  workFileNames,
} from "./lesson.ts";
import { readSettings } from "./lesson-settings.ts";
import { readTests } from "./lesson-tests.ts";
import { readLessonText } from "./lesson-text.ts";

/** Whether a path in a lesson's folder belongs to the lesson. Anything else there is left alone. */
export function isLessonFile(path: string): boolean {
  const isHidden = /(^|\/)\.|~$/.test(path);
  return !isHidden && /^(lesson\.(json|md)$|tests\.mlir$|(starter|solution|wrong)\/)/.test(path);
}

/** A number in front only orders the lessons, so that they can be reordered and keep their ids. */
export function idOfFolder(folder: string): string {
  return folder.replace(/^.*[\\/]/s, "").replace(/^\d+-(?=.)/, "");
}

class LessonFolder {
  readonly paths: string[];

  constructor(
    private readonly name: string,
    private readonly files: LessonFiles,
  ) {
    this.paths = Object.keys(files).filter(isLessonFile).sort();
  }

  fail(path: string, message: string) {
    return lessonError(`${this.name}/${path}`, 0, message);
  }

  /** Returns the name of a file for messages, and its text. */
  read(path: string): [file: string, text: string] {
    const text = this.files[path];
    if (typeof text !== "string") throw this.fail(path, "a lesson needs this file");
    return [`${this.name}/${path}`, normalizeSource(text)];
  }

  readWork(folder: string, needed: readonly WorkFileName[], allowed = needed): WorkFiles {
    const present = this.paths.filter((path) => path.startsWith(`${folder}/`));
    const names = present.map((path) => path.slice(folder.length + 1) as WorkFileName);
    const stranger = names.find((name) => !allowed.includes(name));
    if (stranger) {
      throw this.fail(`${folder}/${stranger}`, `this folder may hold only ${allowed.join(", ")}`);
    }
    return Object.fromEntries(
      [...needed, ...names].map((name) => [name, this.read(`${folder}/${name}`)[1]]),
    );
  }
}

/**
 * Reads a lesson from the texts of its folder, or throws an `MLIRError` that says where it is
 * malformed. `folder` is what messages call that folder; its last part gives the lesson's `id`.
 */
export function readLesson(folder: string, files: LessonFiles): Lesson {
  const source = new LessonFolder(folder, files);
  const settings = readSettings(...source.read("lesson.json"));
  const { edit } = settings;
  const starter = source.readWork("starter", ["input.mlir", ...edit], workFileNames);
  for (const [one, other] of [
    ["patterns.mlir", "patterns.pdll"],
    ["script.js", "script.ts"],
  ] as const) {
    if (one in starter && other in starter) {
      throw source.fail(`starter/${other}`, `a lesson has either this file or ${one}`);
    }
  }

  const wrong = source.paths.filter((path) => path.startsWith("wrong/"));
  const answers = wrong.map((path) => {
    const [, name, file] = path.split("/");
    if (name && file) return [name, source.readWork(`wrong/${name}`, [], edit)];
    throw source.fail(path, `each wrong answer has a folder of its own: wrong/NAME/${edit[0]}`);
  });
  const hasSolution = source.paths.some((path) => path.startsWith("solution/"));
  return {
    id: idOfFolder(folder),
    ...readLessonText(...source.read("lesson.md")),
    ...settings,
    starter,
    ...(hasSolution && { solution: source.readWork("solution", edit) }),
    wrong: Object.fromEntries(answers),
    tests: readTests(...source.read("tests.mlir"), edit.includes("input.mlir")),
  };
}
