import { errorAt, type Place, type Span } from "./diagnostic.ts";
import { MLIRError } from "./errors.ts";

/** The longest text that is read, in characters: about two million ops. */
export const maxSourceLength = 128 * 1024 * 1024;

export function decodeSource(file: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const message = "this file is not UTF-8 text; save it with the encoding UTF-8";
    throw new MLIRError([errorAt("not-utf-8", { file, line: 0, column: 0 }, message)]);
  }
}

/** Gives a file as an editor saved it the same meaning and positions as a clean one. */
export function normalizeSource(text: string): string {
  const bare = text.startsWith("\ufeff") ? text.slice(1) : text;
  return bare.includes("\r") ? bare.replace(/\r\n?/g, "\n") : bare;
}

const encoder = new TextEncoder();
const resultsAtEnd = /((?:%[\w$.-]+(?::\d+)?\s*,\s*)*%[\w$.-]+(?::\d+)?)\s*=\s*$/;
const closers: Record<string, string> = { "(": ")", "<": ">", "{": "}" };

/** Returns the length of the PDLL expression at the start of `text`: a name and its brackets. */
function pdllExpressionLength(text: string): number {
  const open: string[] = [];
  let end = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\]|\\.)*"|->|\$?\w+|\S/g)) {
    const closer = closers[token];
    if (end > 0 && open.length === 0 && !closer) break;
    if (closer) open.push(closer);
    else if (token === open.at(-1)) open.pop();
    end = index + token.length;
  }
  return end;
}

export interface PatternHandle {
  name: string | undefined;
  span: Span | null;
}

/** A text that the core has read. It turns the core's positions, in bytes, into places in it. */
export class SourceText {
  private isASCII: boolean | undefined;
  private lines: string[] | undefined;

  constructor(
    readonly name: string,
    readonly text: string,
    private readonly isPDLL: boolean,
  ) {}

  line(number: number): string | undefined {
    this.lines ??= this.text.split("\n");
    return this.lines[number - 1];
  }

  place(line: number, byteColumn: number): Place {
    this.isASCII ??= !/\P{ASCII}/u.test(this.text);
    const start = this.isASCII ? "" : (this.line(line)?.slice(0, byteColumn - 1) ?? "");
    if (!/\P{ASCII}/u.test(start)) return { file: this.name, line, column: byteColumn };
    const { read } = encoder.encodeInto(start, new Uint8Array(byteColumn - 1));
    return { file: this.name, line, column: read + 1 };
  }

  /**
   * MLIR keeps only where things start. A span runs on to the end of PDLL's expression, or of the
   * op's line, or to the results of the `next` op on that line.
   */
  span(place: Place, next?: Place): Span {
    const line = this.line(place.line) ?? "";
    const own = line.slice(place.column - 1, next && next.column - 1).slice(0, 2000);
    const rest = next ? own.replace(resultsAtEnd, "") : own;
    const code = /^(?:"(?:[^"\\]|\\.)*"|[^/]|\/(?!\/))*/.exec(rest)?.[0] ?? "";
    const length = this.isPDLL ? pdllExpressionLength(code) : code.trimEnd().length;
    return { ...place, endLine: place.line, endColumn: place.column + length };
  }

  /** Returns the name that the source gives to result `index` of what starts at `place`. */
  nameAt({ line, column }: Place, index = 0): string | undefined {
    const text = this.line(line) ?? "";
    const before = text.slice(Math.max(0, column - 500), column - 1);
    const after = text.slice(column - 1, column + 200);
    if (this.isPDLL) {
      return (/^(\$\w+)/.exec(after) ??
        /^(\w+)\s*:/.exec(after) ??
        /\blet\s+(\w+)[^=;]*=\s*$/.exec(before))?.[1];
    }
    if (after.startsWith("%")) return /^%[\w$.-]+/.exec(after)?.[0];

    const results = resultsAtEnd.exec(before)?.[1];
    const names = results?.split(",").flatMap((group) => {
      const [name = "", count] = group.trim().split(":");
      return count ? Array.from({ length: Number(count) }, (_, i) => `${name}#${i}`) : [name];
    });
    return names?.[index];
  }
}
