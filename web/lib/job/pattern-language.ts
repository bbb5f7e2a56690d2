/** How MLIR text can start: with `module`, a dialect's op, a result, an alias or its metadata. */
const mlirStart = /^(?:$|module\b|\w+\.|["%!{]|#[\w$.-]+\s*=)/;

/** Tells PDLL from PDL: by a file's extension where that is known, and else by its first word. */
export function patternLanguageOf(text: string, fileName = ""): "pdl" | "pdll" {
  if (/\.pdll$/i.test(fileName)) return "pdll";
  if (/\.(mlir|pdl)$/i.test(fileName)) return "pdl";
  return mlirStart.test(text.replace(/\/\/[^\r\n]*/g, "").trimStart()) ? "pdl" : "pdll";
}
