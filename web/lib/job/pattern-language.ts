import type { DialectText, PatternLanguage } from "./job.ts";

/** How MLIR text can start: with `module`, a dialect's op, a result, an alias or its metadata. */
const mlirStart = /^(?:$|module\b|\w+\.|["%!{]|#[\w$.-]+\s*=)/;

const tableGenStart =
  /^(?:\/\*|#\s*(?:if|define)|(?:include|def|defm|defvar|class|multiclass|foreach)\b(?!\.))/;

const startOf = (text: string) => text.replace(/\/\/[^\r\n]*/g, "").trimStart();

/** By a file's extension where that is known, and else by its first word. */
export function patternLanguageOf(text: string, fileName = ""): PatternLanguage {
  if (/\.pdll$/i.test(fileName)) return "pdll";
  if (/\.(mlir|pdl)$/i.test(fileName)) return "pdl";
  if (/\.td$/i.test(fileName) || tableGenStart.test(startOf(text))) return "drr";
  return mlirStart.test(startOf(text)) ? "pdl" : "pdll";
}

export function dialectLanguageOf(text: string, fileName = ""): DialectText["language"] {
  if (/\.(mlir|irdl)$/i.test(fileName)) return "irdl";
  return /\.td$/i.test(fileName) || tableGenStart.test(startOf(text)) ? "ods" : "irdl";
}
