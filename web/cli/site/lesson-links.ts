// The pictures and other files that a lesson's text links to. No other file of its folder is published.

import { existsSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { pathOfLink } from "../../lib/course/bundle.ts";
import type { Lesson } from "../../lib/course/lesson.ts";
import { isFolder } from "../files/files.ts";
import { playgroundFolder } from "./playground-files.ts";

const markdown = new MarkdownIt({ html: false });

function linksOf({ text, task, hints, explanation, afterword, tests }: Lesson): string[] {
  const ofTests = tests.flatMap((test) => [test, ...(test.specialHints ?? [])]);
  return [text, task, ...hints, explanation, afterword, ...ofTests.map(({ hint }) => hint ?? "")]
    .flatMap((part) => markdown.parse(part, {}))
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet("src") ?? token.attrGet("href") ?? [])
    .map(String);
}

/** `broken` has the relative links that lead to a file neither of the lesson nor of the playground. */
export function findAttachments(
  folder: string,
  lesson: Lesson,
): { attachments: string[]; broken: string[] } {
  const paths = [...new Set(linksOf(lesson).flatMap((link) => pathOfLink(link) ?? []))];
  const isInside = (path: string) => !path.split("/").includes("..");
  const isIn = (home: string, path: string) => isInside(path) && existsSync(join(home, path));
  const attachments = paths.filter((path) => isIn(folder, path) && !isFolder(join(folder, path)));
  const broken = paths.filter(
    (path) => !attachments.includes(path) && !isIn(playgroundFolder, path),
  );
  return { attachments, broken };
}
