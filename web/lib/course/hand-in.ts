// What a student hands in: a folder under their name, with hand-in.json and a folder for each lesson.

import * as v from "valibot";
import { type Lesson, lessonError, type WorkFiles } from "./lesson.ts";
import { describeNewer } from "./stored.ts";

export const handInFile = "hand-in.json";

/** The content of hand-in.json. */
export interface HandIn {
  version: 1;
  student: string;
  /** The ids of the lessons, each of which has a folder beside this file. */
  lessons: string[];
}

export const longestStudentName = 100;

/** A name that Windows, macOS and Linux all take for a file, and none of them hides. */
function fileNameOf(text: string): string {
  const name = text.replace(/[\p{Cc}\p{Cs}<>:"/\\|?*]+/gu, "_").replace(/^[\s.]+|[\s.]+$/g, "");
  // File systems count a name's bytes, and allow 255.
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(200));
  return name.slice(0, read) || "student";
}

/** Returns the name of the folder, and its files by paths that start with that name. */
export function writeHandIn(
  student: string,
  answers: readonly { lesson: Lesson; files: WorkFiles }[],
): { name: string; files: Record<string, string> } {
  const lessons = answers.map(({ lesson }) => lesson.id);
  const handIn: HandIn = { version: 1, student, lessons };
  const name = fileNameOf(lessons.length === 1 ? `${student} - ${lessons[0]}` : student);
  const work = answers.flatMap(({ lesson, files }) =>
    lesson.edit.map((file) => [`${name}/${lesson.id}/${file}`, files[file] ?? ""]),
  );
  const description = `${JSON.stringify(handIn, null, 2)}\n`;
  return { name, files: { [`${name}/${handInFile}`]: description, ...Object.fromEntries(work) } };
}

const storedHandIn = v.object({
  version: v.literal(1),
  student: v.string(),
  lessons: v.array(v.string()),
});

/** Reads hand-in.json, or throws an `MLIRError`. */
export function readHandIn(file: string, text: string): HandIn {
  const fail = (message: string) => lessonError(file, 0, message);
  let given: unknown;
  try {
    given = JSON.parse(text);
  } catch {
    throw fail("this is not JSON; download the hand-in again");
  }
  if (!v.is(storedHandIn, given)) {
    throw fail(
      describeNewer(given, "hand-in") ?? "this is not a hand-in; the course page writes one",
    );
  }
  const { version, student, lessons } = given;
  return { version, student: student.slice(0, longestStudentName), lessons };
}
