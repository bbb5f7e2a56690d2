import type { Diagnostic } from "./diagnostic.ts";

/** Shows control characters as escapes, so that a file cannot steer the terminal. */
export function printable(text: string): string {
  return text.replace(
    /[^\P{Cc}\n\t]/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}

const wide =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\uff01-\uff60]/u;

function blankFor(character: string): string {
  if (character === "\t") return character;
  if (/\p{M}/u.test(character)) return "";
  return wide.test(character) ? "  " : " ";
}

/** Formats a diagnostic and its notes as compilers do: `file:line:column: error: ...`. */
export function formatDiagnostic(diagnostic: Diagnostic): string {
  const { file, line, column, severity, message, sourceLine, notes } = diagnostic;
  const place = line > 0 ? `${file}:${line}:${column}: ` : file && `${file}: `;
  const lines = [printable(`${place}${severity}: ${message}`)];
  if (sourceLine !== undefined) {
    const before = printable(sourceLine.slice(0, Math.max(column - 1, 0)));
    lines.push(printable(sourceLine), `${Array.from(before, blankFor).join("")}^`);
  }
  return [...lines, ...notes.map(formatDiagnostic)].join("\n");
}
