import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { type Options, transform } from "sucrase";
import type { Position, Problem } from "../compiled.ts";

export interface StrippedScript {
  /** Every line stays where it is. */
  code: string;
  /** Where a position in `code` is in the text that it came from. */
  original(position: Position): Position;
}

interface SucraseError extends Error {
  pos?: number;
  loc?: Position;
}

const options: Options = {
  transforms: ["typescript"],
  disableESTransforms: true,
  keepUnusedImports: true,
};

function attempt(text: string): string | SucraseError {
  try {
    return transform(text, options).code;
  } catch (error) {
    return error as SucraseError;
  }
}

/**
 * Sucrase blames an arrow's `=>` for any mistake in its body. So this reads on from there, with all
 * before it blanked out but for a one-letter parameter.
 */
function narrow(error: SucraseError, text: string): SucraseError {
  const arrow = /^(?::[^=]*)?(?==>)/.exec(text.slice(error.pos));
  if (error.pos === undefined || !arrow) return error;
  const start = error.pos + arrow[0].length;
  const rest = text.slice(0, start).replace(/[^\n]/g, " ").replace(/ $/, "_") + text.slice(start);
  const inner = attempt(rest);
  return typeof inner !== "string" && (inner.pos ?? 0) > start ? narrow(inner, rest) : error;
}

function mapOf(text: string): TraceMap {
  const mapping = { ...options, filePath: "script", sourceMapOptions: { compiledFilename: "" } };
  return new TraceMap(JSON.stringify(transform(text, mapping).sourceMap));
}

export function stripTypes(text: string): StrippedScript | Problem {
  const code = attempt(text);
  if (typeof code !== "string") {
    const { message, loc = { line: 1, column: 1 } } = narrow(code, text);
    return { message: message.replace(/ \(\d+:\d+\)$/, ""), line: loc.line, column: loc.column };
  }
  let map: TraceMap | undefined;
  return {
    code,
    original({ line, column }) {
      map ??= mapOf(text);
      return {
        line,
        column: (originalPositionFor(map, { line, column: column - 1 }).column ?? 0) + 1,
      };
    },
  };
}
