// Puts a course into a site: lessons.json, the lessons' files, and their list for the service worker.

import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type CourseBundle, readCourse, urlOfPath } from "../../lib/course/bundle.ts";
import { writeFile } from "../files/files.ts";
import { bundleLessons } from "../lessons/lesson-folders.ts";
import { type Attachment, attachmentsOf, copyAttachments } from "./site-attachments.ts";

interface SiteCourse {
  bundle: CourseBundle;
  attachments: Attachment[];
}

/** In bytes. Every visitor downloads the smaller attachments, to have them offline. */
const largestStoredFile = 2_000_000;

const listStart = '"use strict";self.lessonFiles=';

/** The service worker lists each file under this, and a browser updates when the list changes. */
export function revisionOf(file: string): string {
  return createHash("sha256").update(readFileSync(file)).digest("hex").slice(0, 16);
}

/** Reads the lessons in `folders`, and throws if they cannot be published. */
export function prepareCourse(folders: string[], options: { solutions: boolean }): SiteCourse {
  const bundle = bundleLessons(folders, options);
  const ofLessons = readCourse(bundle).map((lesson, index) =>
    attachmentsOf(folders[index] as string, lesson),
  );
  bundle.lessons.forEach((lesson, index) => {
    const names = ofLessons[index]?.map(({ name }) => name) ?? [];
    if (names.length > 0) lesson.attachments = names;
  });
  return { bundle, attachments: ofLessons.flat() };
}

/** It takes the place of the course that the site has. */
export function writeCourse(site: string, { bundle, attachments }: SiteCourse): void {
  writeFile(join(site, "lessons.json"), JSON.stringify(bundle));
  copyAttachments(site, attachments);
  const small = attachments.filter(({ source }) => statSync(source).size <= largestStoredFile);
  const stored = ["lessons.json", ...small.map(({ target }) => target)].map((path) => ({
    url: urlOfPath(path),
    revision: revisionOf(join(site, path)),
  }));
  const worker = join(site, "service-worker.js");
  const script = readFileSync(worker, "utf8");
  const code = script.startsWith(listStart) ? script.slice(script.indexOf("\n") + 1) : script;
  writeFile(worker, `${listStart}${JSON.stringify(stored)};\n${code}`);
}
