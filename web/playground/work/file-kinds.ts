// Which editor a file belongs in. MLIR's parser cannot be asked: which it needs is the question.

import type { WorkFileName } from "mlir-lab/course";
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

export function sourceFor(fileName: string, text: string): SourceName {
  const name = exportedName(fileName);
  if (Object.hasOwn(sourceOfFile, name)) return sourceOfFile[name as WorkFileName];
  if (/\.m?[jt]s$/i.test(name)) return "script";
  if (/\.pdll?$/i.test(name)) return "patterns";
  const ops = opNamesIn(text);
  if (ops.has("pdl.pattern")) return "patterns";
  const hasDialect = /\.irdl$/i.test(name) || ops.has("irdl.dialect");
  // An input may define the dialect that it uses.
  return hasDialect && [...ops].every((op) => op.startsWith("irdl.")) ? "dialect" : "ir";
}
