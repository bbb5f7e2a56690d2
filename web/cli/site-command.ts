import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { printable } from "../lib/diagnostics/format.ts";
import type { Flags } from "./arguments.ts";
import { fileError, listFolder, playgroundFolder, withSystemErrors, writeFile } from "./files.ts";
import { bundleLessons } from "./lesson-folders.ts";

/** The service worker lists each file under this, and a browser updates when the list changes. */
export function revisionOf(file: string): string {
  return createHash("sha256").update(readFileSync(file)).digest("hex").slice(0, 16);
}

function replaceLessons(site: string, json: string): void {
  const [lessons, worker] = [join(site, "lessons.json"), join(site, "service-worker.js")];
  const builtIn = revisionOf(lessons);
  writeFile(lessons, json);
  writeFile(worker, readFileSync(worker, "utf8").replace(builtIn, revisionOf(lessons)));
}

/** Writes the playground with the given lessons as its course. It never deletes a file. */
export function writeSite(out: string, lessons: string[], flags: Flags): number {
  const bundle = bundleLessons(lessons, { solutions: !flags["no-solutions"] });
  if (existsSync(out) && listFolder(out).length > 0 && !existsSync(join(out, "lessons.json"))) {
    throw fileError(out, "this folder is neither empty nor an earlier site; name a new one first");
  }
  withSystemErrors(out, "write", () => cpSync(playgroundFolder, out, { recursive: true }));
  replaceLessons(out, JSON.stringify(bundle));
  const { length } = bundle.lessons;
  const count = `${length} lesson${length === 1 ? "" : "s"}`;
  console.log(printable(`Wrote ${count} to ${out}. Serve that folder, and open course.html.`));
  return 0;
}
