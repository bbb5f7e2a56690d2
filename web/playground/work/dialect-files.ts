// The named files of the Dialect editor. A file's extension gives its language.

import type { DialectText } from "mlir-lab";
import { dialectLanguageOf } from "../../lib/job/pattern-language.ts";

export interface DialectFile {
  name: string;
  text: string;
}

type Language = DialectText["language"];

export const mostDialectFiles = 100;
export const firstDialectName = "dialect.mlir";

const extensions = { irdl: "mlir", ods: "td" };
const namesOfOtherEditors = ["input.mlir", "output.mlir", "patterns.mlir", "patterns.td"];

export const languageOf = ({ name }: DialectFile): Language => dialectLanguageOf("", name);

/** A name must do for a download and for a word of the exported command. */
export function objectionToName(name: string, others: readonly DialectFile[]): string | undefined {
  if (!/.\.(?:td|mlir|irdl)$/i.test(name)) return "a name must end in .td, .mlir or .irdl";
  if (/^-|[/\\"\p{Cc}]/u.test(name)) return "a name cannot have a folder, a quote or a leading -";
  if (namesOfOtherEditors.includes(name)) return `${name} is the name of another editor's text`;
  if (others.some((other) => other.name === name)) return `there is already a file ${name}`;
  return undefined;
}

export function objectionToFiles(files: readonly DialectFile[]): string | undefined {
  if (files.length > mostDialectFiles) return `there can be ${mostDialectFiles} files at most`;
  return files.map(({ name }, at) => objectionToName(name, files.slice(0, at))).find(Boolean);
}

/** The name with the language's extension, and with a number if it would be taken. */
export function freeName(name: string, language: Language, others: readonly DialectFile[]): string {
  const stem = name.replace(/\.\w+$/, "");
  for (let number = 1; ; number++) {
    const candidate = `${stem}${number > 1 ? number : ""}.${extensions[language]}`;
    const taken = [...namesOfOtherEditors, ...others.map((other) => other.name)];
    if (!taken.includes(candidate)) return candidate;
  }
}

/** A file that the user has not named takes the language of what is pasted into it. */
export function nameForText(file: DialectFile, others: readonly DialectFile[]): string {
  const language = dialectLanguageOf(file.text);
  const isCertain = language === "ods" || /^\s*irdl\.dialect\b/m.test(file.text);
  const follows = isCertain && language !== languageOf(file) && /^dialect\d*\./.test(file.name);
  return follows ? freeName(file.name, language, others) : file.name;
}

function dialectsDefinedIn({ text }: DialectFile): string[] {
  const definitions = /^\s*irdl\.dialect\s+@([\w$]+)|:\s*Dialect\s*\{[^}]*?\bname\s*=\s*"(\w+)"/gm;
  return Array.from(text.matchAll(definitions), ([, irdl, ods]) => irdl ?? ods ?? "");
}

/** An added file takes the place of one that has its name or defines its dialect. */
export function joinFiles(earlier: readonly DialectFile[], added: readonly DialectFile[]) {
  if (added.length === 0) return [...earlier];
  const successorOf = (file: DialectFile) =>
    added.find(({ name }) => name === file.name) ??
    added.find((other) =>
      dialectsDefinedIn(other).some((it) => dialectsDefinedIn(file).includes(it)),
    );
  const kept = earlier.filter(({ text }) => /\S/.test(text));
  return [...new Set([...kept.map((file) => successorOf(file) ?? file), ...added])];
}

/**
 * The file that a place names. An included file is called as its `include` spells it, with folders.
 * Upstream's files include some with common names, such as mlir/IR/Traits.td.
 */
export function fileAtPath(files: readonly DialectFile[], path: string): DialectFile | undefined {
  const isUpstreams =
    path.startsWith("mlir/") && !files.some(({ text }) => text.includes(`"${path}"`));
  return isUpstreams ? undefined : files.find(({ name }) => name === path.split("/").at(-1));
}
