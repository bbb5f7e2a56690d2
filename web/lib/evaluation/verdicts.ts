// What a check of a rewrite finds, as plain data.

import { type Diagnostic, errorAt, nowhere, type Place } from "../diagnostics/diagnostic.ts";

/** "agrees" is a proof only for a function whose check is `exhaustive`. */
export type CheckVerdict = "differs" | "unknown" | "agrees" | "unchanged";

export interface Counterexample {
  arguments: { name: string; type: string; value: string }[];
  /** What each side gives: a value, "poison", several of these in parentheses, or "undefined". */
  before: string;
  after: string;
}

/** One function of the input, at its place there. */
export interface FunctionCheck extends Place {
  name: string;
  verdict: CheckVerdict;
  /** The verdict in words. Its wording may change between releases. */
  message: string;
  /** Every list of arguments was evaluated. */
  exhaustive: boolean;
  /** The lists of arguments on which the two sides were compared. */
  compared: number;
  /** Those that were skipped because the input is undefined or poison for them. */
  undefinedInputs: number;
  /** Those for which one side could not be evaluated. */
  unevaluated: number;
  counterexample?: Counterexample;
}

export interface RewriteCheck {
  /** The worst verdict of any function; "unknown" at best if the IR changed outside its functions. */
  verdict: CheckVerdict;
  summary: string;
  /** The two are the same IR, up to names, locations and the order of independent pure ops. */
  identical: boolean;
  functions: FunctionCheck[];
}

/** "for x = -1, y = 2 ", or nothing for a function without arguments. */
export function describeArguments({ arguments: args }: Counterexample): string {
  const list = args.map(({ name, value }) => `${name} = ${value}`).join(", ");
  return list && `for ${list} `;
}

/** A counterexample is an error, and whatever could not be evaluated a warning. */
export function diagnosticsOfCheck({ verdict, summary, functions }: RewriteCheck): Diagnostic[] {
  const diagnostics = functions
    .filter((check) => check.verdict === "differs" || check.verdict === "unknown")
    .map(({ file, line, column, name, verdict, message }): Diagnostic => {
      const place = { file, line, column };
      return verdict === "differs"
        ? errorAt(
            { code: "rewrite-differs", data: { function: name } },
            place,
            `the rewrite changes what @${name} computes: ${message}`,
          )
        : { ...errorAt("rewrite-unchecked", place, `@${name}: ${message}`), severity: "warning" };
    });
  if (verdict !== "unknown" || diagnostics.length > 0) return diagnostics;
  return [{ ...errorAt("rewrite-unchecked", nowhere, summary), severity: "warning" }];
}
