// Reads lesson.json.

import * as v from "valibot";
import { checkJob } from "../job/check-job.ts";
import { type Lesson, lessonError, needsVersion2, viewNames } from "./lesson.ts";
import { describeNewer } from "./stored.ts";
import { isWorkFileName, listOfWorkFiles, type WorkFileName } from "./work-files.ts";

type LessonSettings = Pick<
  Lesson,
  "version" | "edit" | "options" | "pipeline" | "part" | "exec" | "view"
>;

const latestVersion = 2;
const fieldsOfVersion2 = ["part", "exec", "view"] as const;
const fields = ["version", "edit", "options", "pipeline", ...fieldsOfVersion2];
const needsVersion = `this needs "version": ${latestVersion}`;
const needsCall = '"exec" must be like { "entry": "f", "arguments": ["5"] }';
const needsFiles = `"edit" must list the files that a student hands in, out of ${listOfWorkFiles}`;

/** The options and the pipeline are a job's, and are checked as such. */
const storedSettings = v.strictObject(
  {
    version: v.picklist([1, latestVersion], needsVersion),
    edit: v.message(
      v.pipe(v.array(v.custom<WorkFileName>(isWorkFileName)), v.nonEmpty()),
      needsFiles,
    ),
    options: v.optional(v.any(), {}),
    pipeline: v.optional(v.any()),
    part: v.optional(
      v.message(v.pipe(v.string(), v.trim(), v.nonEmpty()), '"part" must be a title'),
    ),
    exec: v.optional(
      v.strictObject(
        {
          entry: v.optional(v.string(needsCall)),
          arguments: v.optional(v.array(v.string(needsCall), needsCall)),
        },
        needsCall,
      ),
    ),
    view: v.optional(v.picklist(viewNames, `"view" must be one of ${viewNames.join(", ")}`)),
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
    const newer = describeNewer(stored, "lesson", latestVersion);
    throw newer ? fail("version", newer) : fail(String(path?.[0].key), message);
  }
  const { version, edit, options, pipeline, part, exec, view } = output;
  const early = version === 1 && fieldsOfVersion2.find((field) => field in output);
  if (early) throw fail(early, needsVersion2(`"${early}"`));
  for (const [field, value] of Object.entries({ options, pipeline })) {
    try {
      checkJob({ ir: "", [field]: value });
    } catch (error) {
      throw fail(field, (error as Error).message);
    }
  }
  return {
    version,
    edit: [...new Set(edit)],
    options,
    ...(pipeline && { pipeline }),
    ...(part && { part }),
    ...(exec && { exec }),
    ...(view && { view }),
  };
}
