// Puts the pictures and other files that lessons link to into a site.

import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { attachmentPath } from "../../lib/course/bundle.ts";
import type { Lesson } from "../../lib/course/lesson.ts";
import { printable } from "../../lib/diagnostics/format.ts";
import { fileError, withSystemErrors } from "../files/files.ts";
import { findAttachments } from "./lesson-links.ts";

export interface Attachment {
  /** Its path in the lesson's folder, on disk, and in the site. */
  name: string;
  source: string;
  target: string;
}

const warn = (file: string, message: string) =>
  console.error(printable(`${file}: warning: ${message}`));

/** `lesson` is as it is published, so what only a hidden solution links to stays out. */
export function attachmentsOf(folder: string, lesson: Lesson): Attachment[] {
  const text = join(folder, "lesson.md");
  const { attachments, broken } = findAttachments(folder, lesson);
  for (const path of broken)
    warn(text, `the link to '${path}' names no file in the lesson's folder`);
  const isSecret = (path: string) => !lesson.solution && /^(solution\/|lesson\.md$)/i.test(path);
  const secret = attachments.find(isSecret);
  if (secret)
    throw fileError("invalid-lesson", text, `the link to '${secret}' would publish the solution`);
  return attachments.map((name) => ({
    name,
    source: join(folder, name),
    target: attachmentPath(lesson, name),
  }));
}

export function copyAttachments(site: string, attachments: Attachment[]): void {
  const wanted = new Set<string>();
  for (const { source, target } of attachments) {
    const path = join(site, target);
    wanted.add(path);
    withSystemErrors(path, "write", () => {
      mkdirSync(dirname(path), { recursive: true });
      copyFileSync(source, path);
    });
  }
  const home = join(site, "lessons");
  const present = existsSync(home) ? readdirSync(home, { recursive: true, encoding: "utf8" }) : [];
  for (const path of present.map((name) => join(home, name))) {
    if (wanted.has(path) || !statSync(path).isFile()) continue;
    warn(path, "no lesson links to this any more; it stays public until you delete it");
  }
}
