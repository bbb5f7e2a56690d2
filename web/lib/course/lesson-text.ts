// Cuts lesson.md into its parts. Rendering the Markdown is left to whoever shows it.

import { normalizeSource } from "../diagnostics/source-text.ts";
import { type Lesson, lessonError } from "./lesson.ts";

type LessonText = Pick<Lesson, "title" | "text" | "task" | "hints" | "explanation" | "afterword">;

interface Line {
  text: string;
  number: number;
  isCode: boolean;
}

function readLines(markdown: string): Line[] {
  let fence = "";
  return markdown.split("\n").map((text, index) => {
    const marker = /^\s*(`{3,}|~{3,})/.exec(text)?.[1] ?? "";
    const isCode = fence !== "" || marker !== "";
    if (fence === "") fence = marker;
    else if (marker.startsWith(fence)) fence = "";
    return { text, number: index + 1, isCode };
  });
}

const join = (lines: Line[] = []) =>
  lines
    .map(({ text }) => text)
    .join("\n")
    .trim();

function headingOf({ text, isCode }: Line): string | undefined {
  return isCode ? undefined : /^##\s+(task|hints|solution)\s*$/i.exec(text)?.[1]?.toLowerCase();
}

/** The section that `line` is in. Hints and the solution end at the next heading of their rank. */
function sectionAt(line: Line, previous: string): string {
  const endsSection = !line.isCode && /^##\s/.test(line.text);
  const isHidden = previous === "hints" || previous === "solution";
  return headingOf(line) ?? (endsSection && isHidden ? "afterword" : previous);
}

/** Its heading stays where sections follow, so that they do not become part of the task. */
export function withoutSolution(markdown: string): string {
  let section = "text";
  const kept = readLines(normalizeSource(markdown)).filter((line) => {
    section = sectionAt(line, section);
    return section !== "solution" || headingOf(line);
  });
  return join(kept.filter((line) => line !== kept.at(-1) || headingOf(line) !== "solution"));
}

function readHints(file: string, lines: Line[]): string[] {
  const hints: Line[][] = [];
  let indentation = /^/;
  for (const line of lines) {
    const bullet = line.isCode ? undefined : /^(?:[-*+]|\d+[.)])\s+/.exec(line.text)?.[0];
    if (bullet) {
      indentation = new RegExp(`^(?:\\t| {0,${bullet.length}})`);
      hints.push([{ ...line, text: line.text.slice(bullet.length) }]);
    } else if (hints.length > 0) {
      hints.at(-1)?.push({ ...line, text: line.text.replace(indentation, "") });
    } else if (line.text.trim() !== "") {
      throw lessonError(file, line.number, "hints are a list: start each one with '- '");
    }
  }
  return hints.map(join);
}

export function readLessonText(file: string, markdown: string): LessonText {
  const lines = readLines(markdown);
  const first = lines.find(({ text }) => text.trim() !== "");
  const title = /^#\s+(\S.*)/.exec(first?.text.trim() ?? "")?.[1];
  if (!first || !title) {
    throw lessonError(file, first?.number ?? 1, "a lesson starts with its title: '# Title'");
  }

  let section = "text";
  const sections = new Map<string, Line[]>([
    ["text", []],
    ["afterword", []],
  ]);
  for (const line of lines.slice(first.number)) {
    section = sectionAt(line, section);
    if (!headingOf(line)) sections.get(section)?.push(line);
    else if (!sections.has(section)) sections.set(section, []);
    else throw lessonError(file, line.number, "this heading comes twice");
  }
  const task = join(sections.get("task"));
  if (!task) throw lessonError(file, lines.length, "a lesson needs a section '## Task'");
  return {
    title,
    text: join(sections.get("text")),
    task,
    hints: readHints(file, sections.get("hints") ?? []),
    explanation: join(sections.get("solution")),
    afterword: join(sections.get("afterword")),
  };
}
