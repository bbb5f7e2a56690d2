import { transform } from "sucrase";

export interface ScriptSyntaxError {
  message: string;
  line: number;
  column: number;
}

interface SucraseError extends Error {
  pos?: number;
  loc?: { line: number; column: number };
}

function attempt(text: string): string | SucraseError {
  try {
    const transforms = ["typescript" as const, "imports" as const];
    return transform(text, { transforms, disableESTransforms: true }).code;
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

/** Strips types, and turns imports into calls of `require`. Every line stays where it is. */
export function compileScript(text: string): string | ScriptSyntaxError {
  const result = attempt(text);
  if (typeof result === "string") return result;
  const { message, loc = { line: 1, column: 1 } } = narrow(result, text);
  return { message: message.replace(/ \(\d+:\d+\)$/, ""), line: loc.line, column: loc.column };
}
