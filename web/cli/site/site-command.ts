import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { readCourse, urlOfPath } from "../../lib/course/bundle.ts";
import { printable } from "../../lib/diagnostics/format.ts";
import { fileError, listFolder, withSystemErrors, writeFile } from "../files/files.ts";
import { type Flags, sandboxLimits } from "../invocation/arguments.ts";
import { reportsOn } from "../lessons/lesson-command.ts";
import { bundleLessons, findCourse, isBuiltIn } from "../lessons/lesson-folders.ts";
import { copyPlayground, isBuilt, sharedFiles } from "./playground-files.ts";
import { type Attachment, attachmentsOf, copyAttachments } from "./site-attachments.ts";

/** In bytes. Every visitor downloads the smaller attachments, to have them offline. */
const largestStoredFile = 2_000_000;

/** The service worker lists each file under this, and a browser updates when the list changes. */
export function revisionOf(file: string): string {
  return createHash("sha256").update(readFileSync(file)).digest("hex").slice(0, 16);
}

function replaceLessons(site: string, json: string, attachments: Attachment[]): void {
  const [lessons, worker] = [join(site, "lessons.json"), join(site, "service-worker.js")];
  const builtIn = revisionOf(lessons);
  writeFile(lessons, json);
  copyAttachments(site, attachments);
  const stored = attachments
    .filter(({ source }) => statSync(source).size <= largestStoredFile)
    .map(({ source, target }) => ({ url: urlOfPath(target), revision: revisionOf(source) }));
  const script = readFileSync(worker, "utf8").replace(builtIn, revisionOf(lessons));
  writeFile(worker, `"use strict";self.lessonFiles=${JSON.stringify(stored)};\n${script}`);
}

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
  const bundle = bundleLessons(folders, { solutions: !flags["no-solutions"] });
  if (existsSync(out) && listFolder(out).length > 0 && !existsSync(join(out, "lessons.json"))) {
    throw fileError(
      "file-access",
      out,
      "this folder is neither empty nor an earlier site; name a new one first",
    );
  }
  const attachments = readCourse(bundle).map((lesson, index) =>
    attachmentsOf(folders[index] as string, lesson),
  );
  if (!(await areSound(folders, flags))) {
    throw fileError(
      "invalid-lesson",
      out,
      "nothing was written, as 'mlir-lab lesson check' rejects a lesson",
    );
  }
  bundle.lessons.forEach((lesson, index) => {
    const names = attachments[index]?.map(({ name }) => name) ?? [];
    if (names.length > 0) lesson.attachments = names;
  });
  withSystemErrors(out, "write", () => copyPlayground(out));
  replaceLessons(out, JSON.stringify(bundle), attachments.flat());
  const { length } = bundle.lessons;
  const count = `${length} lesson${length === 1 ? "" : "s"}`;
  console.log(printable(`Wrote ${count} to ${out}. Serve that folder, and open course.html.`));
  return 0;
}
