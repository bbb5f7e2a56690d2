// Which editor a file belongs in. MLIR's parser cannot be asked: which it needs is the question.

import { firstDialectName } from "./dialect-files.ts";
import { type SourceName, sourceOfFile } from "./workspace.ts";

/** The name that was exported, before a browser numbered the download. */
export function exportedName(name: string): string {
  return name.replace(/(?: ?\(\d+\)|-\d+)(?=\.\w+$)/, "");
}

/** Comments and strings are matched too, so that what they hold does not count. */
const tokens =
  /\/\/.*|"(\w+\.[\w.]+)"(?=\s*\()|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|(?<![\w!#@%^.$-])([a-z_]\w*\.[\w.]+)(?![\w.]|\s*=)/g;

function opNamesIn(text: string): Set<string> {
  const names = new Set<string>();
  for (const [, generic, custom] of text.matchAll(tokens)) names.add(generic ?? custom ?? "");
  names.delete("");
  names.delete("builtin.module");
  return names;
}

/** A file with both goes to the dialects, where a note says that its rules are not applied. */
function holdsOnlyRules(tablegen: string): boolean {
  const code = tablegen.replace(/\/\/.*|\/\*[\s\S]*?\*\/|"[^"\n]*"|\[\{[\s\S]*?\}\]/g, "");
  const definitions =
    /:\s*(?:Dialect\b|(?:\w*Op|TypeDef|AttrDef)\s*<)|\blet\s+(?:arguments|mnemonic)\b/;
  return /:\s*Pat(?:tern)?\s*</.test(code) && !definitions.test(code);
}

/** A dialect's file keeps its name, by which others include it. */
export function dialectFileName(fileName: string): string {
  if (exportedName(fileName) === firstDialectName) return firstDialectName;
  const name = fileName.replace(/ ?\(\d+\)(?=\.\w+$)/, "");
  return /\.(?:td|mlir|irdl)$/i.test(name) ? name : `${name}.mlir`;
}

export function sourceFor(fileName: string, text: string): SourceName {
  const name = exportedName(fileName);
  if (Object.hasOwn(sourceOfFile, name)) return sourceOfFile[name] as SourceName;
  if (/\.m?[jt]s$/i.test(name)) return "script";
  if (/\.pdll?$/i.test(name)) return "patterns";
  if (/\.td$/i.test(name))
    return name === "patterns.td" || holdsOnlyRules(text) ? "patterns" : "dialect";
  const ops = opNamesIn(text);
  if (ops.has("pdl.pattern")) return "patterns";
  const hasDialect = /\.irdl$/i.test(name) || ops.has("irdl.dialect");
  // An input may define the dialect that it uses.
  return hasDialect && [...ops].every((op) => op.startsWith("irdl.")) ? "dialect" : "ir";
}
