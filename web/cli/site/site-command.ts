import { existsSync } from "node:fs";
import { join } from "node:path";
import { printable } from "../../lib/diagnostics/format.ts";
import { fileError, listFolder, withSystemErrors } from "../files/files.ts";
import { type Flags, sandboxLimits } from "../invocation/arguments.ts";
import { reportsOn } from "../lessons/lesson-command.ts";
import { findCourse, isBuiltIn } from "../lessons/lesson-folders.ts";
import { copyPlayground, isBuilt, sharedFiles } from "./playground-files.ts";
import { prepareCourse, writeCourse } from "./site-course.ts";

/** Prints what `lesson check` would object to. The package's own tests vouch for its lessons. */
async function areSound(folders: string[], flags: Flags): Promise<boolean> {
  const own = folders.filter((folder) => !isBuiltIn(folder));
  let isSound = true;
  for await (const { problems } of reportsOn(own, sandboxLimits(flags))) {
    for (const problem of problems) console.error(printable(problem));
    isSound &&= problems.length === 0;
  }
  return isSound;
}

/** Writes the playground with the given lessons as its course. It never deletes a file. */
export async function writeSite(out: string, lessons: string[], flags: Flags): Promise<number> {
  if (![...sharedFiles().values()].every(isBuilt)) {
    const advice = "run 'npm run build' first";
    throw fileError(
      "file-access",
      out,
      `nothing was written, as the full engine has not been built; ${advice}`,
    );
  }
  const folders = findCourse(lessons);
  const course = prepareCourse(folders, { solutions: !flags["no-solutions"] });
  if (existsSync(out) && listFolder(out).length > 0 && !existsSync(join(out, "lessons.json"))) {
    throw fileError(
      "file-access",
      out,
      "this folder is neither empty nor an earlier site; name a new one first",
    );
  }
  if (!(await areSound(folders, flags))) {
    throw fileError(
      "invalid-lesson",
      out,
      "nothing was written, as 'mlir-lab lesson check' rejects a lesson",
    );
  }
  withSystemErrors(out, "write", () => copyPlayground(out));
  writeCourse(out, course);
  const { length } = folders;
  const count = `${length} lesson${length === 1 ? "" : "s"}`;
  console.log(printable(`Wrote ${count} to ${out}. Serve that folder, and open course.html.`));
  return 0;
}
