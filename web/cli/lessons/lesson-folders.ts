// Finds lessons on disk, and reads their files.

import { existsSync } from "node:fs";
import { basename, dirname, join, normalize, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { bundleCourse, type CourseBundle } from "../../lib/course/bundle.ts";
import type { Lesson, LessonFiles } from "../../lib/course/lesson.ts";
import { idOfFolder, isLessonFile, readLesson } from "../../lib/course/read-lesson.ts";
import { fileError, isFolder, listFolder, readTextFile } from "../files/files.ts";

/** Both in the source tree and in the package, the course lies beside the command. */
const builtInCourse = fileURLToPath(new URL("../../lessons", import.meta.url));

const isLesson = (folder: string) =>
  ["lesson.json", "lesson.md"].some((name) => existsSync(join(folder, name)));

function lessonsIn(folder: string): string[] {
  return listFolder(folder)
    .map((name) => join(folder, name))
    .filter(isLesson);
}

/** `name` is a lesson's folder, a folder of lessons, or the name of a built-in lesson. */
export function findLessons(name: string): string[] {
  if (isLesson(name)) return [name];
  const inside = isFolder(name) ? lessonsIn(name) : [];
  if (inside.length > 0) return inside;
  const builtIn = lessonsIn(builtInCourse);
  const found = builtIn.find((folder) => [basename(folder), idOfFolder(folder)].includes(name));
  if (found) return [found];
  const problem = isFolder(name) ? "this folder has no lesson.json" : "there is no such folder";
  const names = builtIn.map(idOfFolder).join(", ");
  throw fileError("invalid-lesson", name, `${problem}; the built-in lessons are ${names}`);
}

function readLessonFiles(folder: string, prefix = ""): LessonFiles {
  const entries = listFolder(join(folder, prefix)).flatMap((name) => {
    const path = prefix + name;
    if (!isFolder(join(folder, path))) {
      return isLessonFile(path) ? [[path, readTextFile(join(folder, path))]] : [];
    }
    return isLessonFile(`${path}/`) ? Object.entries(readLessonFiles(folder, `${path}/`)) : [];
  });
  return Object.fromEntries(entries);
}

export function readLessonFolder(folder: string): Lesson {
  const lesson = readLesson(normalize(folder).replace(/[\\/]$/, ""), readLessonFiles(folder));
  return { ...lesson, id: idOfFolder(resolve(folder)) };
}

export const isBuiltIn = (folder: string) => dirname(resolve(folder)) === builtInCourse;

/** The folders of lessons named as in `findLessons`; for none, the built-in ones. */
export function findCourse(names: string[]): string[] {
  return (names.length > 0 ? names : [builtInCourse]).flatMap(findLessons);
}

/** The content of lessons.json for these lessons, without their attachments. */
export function bundleLessons(folders: string[], options: { solutions: boolean }): CourseBundle {
  // Read here, a malformed lesson is reported under its whole path.
  folders.forEach(readLessonFolder);
  const lessons = folders.map((folder) => ({
    folder: basename(resolve(folder)),
    files: readLessonFiles(folder),
  }));
  return bundleCourse(lessons, options);
}
