import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { printable } from "../lib/diagnostics/format.ts";
import type { Flags } from "./arguments.ts";
import { fileError, listFolder, playgroundFolder, withSystemErrors, writeFile } from "./files.ts";
import { bundleLessons } from "./lesson-folders.ts";

/** Writes the playground with the given lessons as its course. It never deletes a file. */
export function writeSite(out: string, lessons: string[], flags: Flags): number {
  const bundle = bundleLessons(lessons, { solutions: !flags["no-solutions"] });
  const bundleFile = join(out, "lessons.json");
  if (existsSync(out) && listFolder(out).length > 0 && !existsSync(bundleFile)) {
    throw fileError(out, "this folder is neither empty nor an earlier site; name a new one first");
  }
  withSystemErrors(out, "write", () => cpSync(playgroundFolder, out, { recursive: true }));
  writeFile(bundleFile, JSON.stringify(bundle));
  const { length } = bundle.lessons;
  const count = `${length} lesson${length === 1 ? "" : "s"}`;
  console.log(printable(`Wrote ${count} to ${out}. Serve that folder, and open course.html.`));
  return 0;
}
