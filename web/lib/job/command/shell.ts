// Enough of a shell's syntax, and of lit's, to find the programs in a command and their arguments.

import { flagError } from "./opt-arguments.ts";

/** The programs that pipes join, each as its words. Redirections are left out. */
export type ShellCommand = string[][];

const word = String.raw`(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[^\s'"\\|&;<>])+`;
const redirection = String.raw`(?:\d?>&\d|[\d&]?(?:>>?|<)\s*${word})`;
const token = new RegExp(
  String.raw`#[^\n]*|${redirection}|(&&|\|\||[;\n])|(\|&?)|(${word})|(\S)`,
  "gs",
);

function unquote(text: string): string {
  return text.replace(
    /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)/gs,
    (_, single?: string, double?: string, escaped?: string) =>
      single ?? escaped ?? (double ?? "").replace(/\\(["\\$`])/g, "$1"),
  );
}

/** A field of one line has made spaces of the line breaks, so a mark anywhere starts a line. */
function runLinesOf(text: string): string {
  return text
    .split(/(?:(?:\/\/+|#|;)[ \t]*)?\bRUN:/)
    .slice(1)
    .map((rest) => /.*/.exec(rest)?.[0].trim())
    .join("\n");
}

/** Reads the RUN lines of `text` if it has any, or else all of it. */
export function shellCommandsIn(text: string): ShellCommand[] {
  const lines = /\bRUN:/.test(text) ? runLinesOf(text) : text;
  const commands: ShellCommand[] = [[[]]];
  for (const [, end, pipe, found, stray] of lines.replace(/\\(\s+|$)/g, " ").matchAll(token)) {
    if (stray) throw flagError(`the command has a ${stray} that nothing closes or follows`);
    if (end) commands.push([[]]);
    else if (pipe) commands.at(-1)?.push([]);
    else if (found) commands.at(-1)?.at(-1)?.push(unquote(found));
  }
  return commands
    .map((programs) => programs.filter((words) => words.length > 0))
    .filter((programs) => programs.length > 0);
}
