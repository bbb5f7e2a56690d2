// Reads lesson.json.

import { checkJob } from "../job/check-job.ts";
import { type Lesson, lessonError, workFileNames } from "./lesson.ts";

type LessonSettings = Pick<Lesson, "edit" | "options" | "pipeline">;

const lessonVersion = 1;
const fields = ["version", "edit", "options", "pipeline"];

export function readSettings(file: string, text: string): LessonSettings {
  const failAt = (offset: number, message: string) => {
    const lines = text.slice(0, Math.max(offset, 0)).split("\n");
    return lessonError(file, lines.length, message, (lines.at(-1)?.length ?? 0) + 1);
  };
  const fail = (field: string, message: string) => failAt(text.indexOf(`"${field}"`), message);

  let settings: Partial<LessonSettings> & { version?: unknown };
  try {
    settings = Object(JSON.parse(text));
  } catch (error) {
    const { message } = error as Error;
    throw failAt(Number(/position (\d+)/.exec(message)?.[1] ?? 0), `this is not JSON: ${message}`);
  }
  const { version, edit, options = {}, pipeline } = settings;
  if (typeof version === "number" && version > lessonVersion) {
    throw fail("version", `this lesson has version ${version} of the format; update mlir-lab`);
  }
  if (version !== lessonVersion) throw fail("version", `this needs "version": ${lessonVersion}`);
  for (const field of Object.keys(settings)) {
    if (fields.includes(field)) continue;
    throw fail(field, `there is no setting '${field}'; there are ${fields.join(", ")}`);
  }
  if (!Array.isArray(edit) || edit.length === 0 || !edit.every((n) => workFileNames.includes(n))) {
    const names = workFileNames.join(", ");
    throw fail("edit", `"edit" must list the files that a student hands in, out of ${names}`);
  }
  for (const [field, value] of Object.entries({ options, pipeline })) {
    try {
      checkJob({ ir: "", [field]: value });
    } catch (error) {
      throw fail(field, (error as Error).message);
    }
  }
  return { edit: [...new Set(edit)], options, ...(pipeline && { pipeline }) };
}
