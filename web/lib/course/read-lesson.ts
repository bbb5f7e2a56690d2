import { normalizeSource } from "../diagnostics/source-text.ts";
import { type Lesson, type LessonFiles, lessonError, needsVersion2 } from "./lesson.ts";
import { readSettings } from "./lesson-settings.ts";
import { readTests } from "./lesson-tests.ts";
import { readLessonText } from "./lesson-text.ts";
import {
  isOfVersion1,
  isWorkFileName,
  listOfWorkFiles,
  patternFileNames,
  scriptFileNames,
  type WorkFileName,
  type WorkFiles,
} from "./work-files.ts";

/** Whether a path in a lesson's folder belongs to the lesson. Anything else there is left alone. */
export function isLessonFile(path: string): boolean {
  const isHidden = /(^|\/)\.|~$/.test(path);
  const isKnown = /^(lesson\.(json|md)$|tests\.mlir$|(starter|solution|wrong|right)\/)/.test(path);
  return isKnown && !isHidden;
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

  namesIn(folder: string): string[] {
    const present = this.paths.filter((path) => path.startsWith(`${folder}/`));
    return present.map((path) => path.slice(folder.length + 1));
  }

  private readAll(folder: string, names: readonly string[]): WorkFiles {
    const texts = names.map((name) => {
      const [, text] = this.read(`${folder}/${name}`);
      // The page shows a pipeline in a field, where the end of its line would be an empty one.
      return [name, name === "pipeline.txt" ? text.trim() : text];
    });
    return Object.fromEntries(texts);
  }

  readStarter({ version, edit, pipeline }: Pick<Lesson, "version" | "edit" | "pipeline">) {
    const names = [...new Set(["input.mlir", ...edit, ...this.namesIn("starter")])];
    const fail = (name: string, message: string) => this.fail(`starter/${name}`, message);
    for (const name of names) {
      if (!isWorkFileName(name)) throw fail(name, `this folder may hold only ${listOfWorkFiles}`);
      if (version === 1 && !isOfVersion1(name)) throw fail(name, needsVersion2("this file"));
    }
    for (const rivals of [patternFileNames, scriptFileNames]) {
      const [one, other] = rivals.filter((name) => names.includes(name));
      if (other) throw fail(other, `a lesson has either this file or ${one}`);
    }
    if (pipeline && names.includes("pipeline.txt")) {
      throw fail("pipeline.txt", 'a lesson has either this file or "pipeline" in lesson.json');
    }
    return this.readAll("starter", names);
  }

  readAnswer(folder: string, edit: WorkFileName[], needed: WorkFileName[] = []): WorkFiles {
    const names = this.namesIn(folder);
    const stranger = names.find((name) => !edit.some((allowed) => allowed === name));
    if (stranger) {
      throw this.fail(`${folder}/${stranger}`, `this folder may hold only ${edit.join(", ")}`);
    }
    return this.readAll(folder, [...needed, ...names]);
  }

  readAnswers(kind: "wrong" | "right", edit: WorkFileName[]): Record<string, WorkFiles> {
    const answers = this.namesIn(kind).map((path) => {
      const [name, file] = path.split("/");
      if (name && file) return [name, this.readAnswer(`${kind}/${name}`, edit)];
      const advice = `each ${kind} answer has a folder of its own: ${kind}/NAME/${edit[0]}`;
      throw this.fail(`${kind}/${path}`, advice);
    });
    return Object.fromEntries(answers);
  }
}

/**
 * Reads a lesson from the texts of its folder, or throws an `MLIRError` that says where it is
 * malformed. `folder` is what messages call that folder; its last part gives the lesson's `id`.
 */
export function readLesson(folder: string, files: LessonFiles): Lesson {
  const source = new LessonFolder(folder, files);
  const settings = readSettings(...source.read("lesson.json"));
  const { version, edit } = settings;
  const starter = source.readStarter(settings);
  const hasSolution = source.namesIn("solution").length > 0;
  return {
    id: idOfFolder(folder),
    ...readLessonText(...source.read("lesson.md")),
    ...settings,
    starter,
    ...(hasSolution && { solution: source.readAnswer("solution", edit, edit) }),
    wrong: source.readAnswers("wrong", edit),
    // In version 1, a folder of that name may hold anything.
    right: version === 1 ? {} : source.readAnswers("right", edit),
    tests: readTests(...source.read("tests.mlir"), {
      version,
      studentWritesInput: edit.includes("input.mlir"),
    }),
  };
}
