// Reads lesson.json.

import * as v from "valibot";
import { checkJob } from "../job/check-job.ts";
import { type Lesson, lessonError, workFileNames } from "./lesson.ts";
import { describeNewer } from "./stored.ts";

type LessonSettings = Pick<Lesson, "edit" | "options" | "pipeline">;

const fields = ["version", "edit", "options", "pipeline"];
const needsVersion = 'this needs "version": 1';
const needsFiles = `"edit" must list the files that a student hands in, out of ${workFileNames.join(", ")}`;

/** The options and the pipeline are a job's, and are checked as such. */
const storedSettings = v.strictObject(
  {
    version: v.literal(1, needsVersion),
    edit: v.message(v.pipe(v.array(v.picklist(workFileNames)), v.nonEmpty()), needsFiles),
    options: v.optional(v.any(), {}),
    pipeline: v.optional(v.any()),
  },
  ({ path }) => {
    const field = path?.[0].key ?? "version";
    if (field === "version") return needsVersion;
    if (field === "edit") return needsFiles;
    return `there is no setting '${field}'; there are ${fields.join(", ")}`;
  },
);

export function readSettings(file: string, text: string): LessonSettings {
  const failAt = (offset: number, message: string) => {
    const lines = text.slice(0, Math.max(offset, 0)).split("\n");
    return lessonError(file, lines.length, message, (lines.at(-1)?.length ?? 0) + 1);
  };
  const fail = (field: string, message: string) => failAt(text.indexOf(`"${field}"`), message);

  let stored: unknown;
  try {
    stored = JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    throw failAt(Number(/position (\d+)/.exec(message)?.[1] ?? 0), `this is not JSON: ${message}`);
  }
  const { success, output, issues } = v.safeParse(storedSettings, stored);
  if (!success) {
    // A misspelt field is the cause of the one that is missing.
    const { path, message } = issues.find(({ expected }) => expected === "never") ?? issues[0];
    const newer = describeNewer(stored, "lesson");
    throw newer ? fail("version", newer) : fail(String(path?.[0].key), message);
  }
  const { edit, options, pipeline } = output;
  for (const [field, value] of Object.entries({ options, pipeline })) {
    try {
      checkJob({ ir: "", [field]: value });
    } catch (error) {
      throw fail(field, (error as Error).message);
    }
  }
  return { edit: [...new Set(edit)], options, ...(pipeline && { pipeline }) };
}
