// What a check of a rewrite finds, as plain data.

import {
  type Diagnostic,
  errorAt,
  noteAt,
  nowhere,
  type Place,
  type Span,
} from "../diagnostics/diagnostic.ts";
import type { Step } from "../trace/steps.ts";

/** "agrees" is a proof only for a function whose check is `exhaustive`. */
export type CheckVerdict = "differs" | "unknown" | "agrees" | "unchanged";

/** The first thing in which two runs differ. */
export interface Difference {
  /** "end" is whether, and with which code, the program calls `exit`. */
  in: "result" | "argument" | "global" | "printed" | "end";
  /** Of the result, the argument or the printed line, from 0. */
  index: number;
  /** Of the argument or the global. */
  name?: string;
  aspect: "value" | "shape" | "freed";
  /** The indices of the element, and of the part in that. */
  element?: number[];
  before: string;
  after: string;
}

/** The step of a trace after which a counterexample first shows, at the place of its root. */
export interface Culprit extends Place, Pick<Step, "kind" | "name" | "pass"> {
  /** From 1. */
  step: number;
  /** An earlier step, if the IR after those in between could not be run; else `step`. */
  firstSuspect: number;
  patternSpan?: Span;
}

export interface Counterexample {
  arguments: { name: string; type: string; value: string }[];
  /** What each side gives: a value, "poison", several of these in parentheses, or "undefined". */
  before: string;
  after: string;
  /** Unless all is arithmetic on scalars, there is one of these two. */
  difference?: Difference;
  /** What the result does that is undefined. */
  fault?: Place & { message: string };
  /** It shows only where dynamic strides and offsets leave gaps, which `evaluate` does not do. */
  isPadded?: true;
  culprit?: Culprit;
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

const longestValue = 160;

/** For a message; the counterexample has all of it. */
export function shorten(value: string): string {
  return value.length > longestValue ? `${value.slice(0, longestValue)}...` : value;
}

/** "for x = -1, y = 2 ", or nothing for a function without arguments. */
export function describeArguments({ arguments: args }: Counterexample): string {
  const list = args.map(({ name, value }) => `${name} = ${shorten(value)}`).join(", ");
  return list && `for ${list} `;
}

/** As in "step 3, the pattern 'Halve' in the pass 'canonicalize'". */
export function describeCulprit({ step, firstSuspect, kind, name, pass }: Culprit): string {
  const actors: Partial<Record<Step["kind"], string>> = {
    pattern: `the pattern '${name}'`,
    pass: `the pass '${name}'`,
    fold: `the folder of '${name}'`,
    dce: `the removal of a dead '${name}'`,
    commit: "the end of a conversion",
  };
  const actor = `${actors[kind] ?? `a step of the kind '${kind}'`}${pass ? ` in the pass '${pass}'` : ""}`;
  const doubt =
    firstSuspect < step ? `; the IR of the steps from ${firstSuspect} up to it cannot be run` : "";
  return `step ${step}, ${actor}${doubt}`;
}

function notesOn({ fault, culprit }: Counterexample): Diagnostic[] {
  const placeOf = ({ file, line, column }: Place) => ({ file, line, column });
  return [
    fault && fault.line > 0 && noteAt(placeOf(fault), "it fails in what has come of this"),
    culprit && noteAt(placeOf(culprit), `it first differs after ${describeCulprit(culprit)}`),
    culprit?.patternSpan && noteAt(placeOf(culprit.patternSpan), "that pattern is here"),
  ].filter((note) => typeof note === "object");
}

/** A counterexample is an error, and whatever could not be evaluated a warning. */
export function diagnosticsOfCheck({ verdict, summary, functions }: RewriteCheck): Diagnostic[] {
  const diagnostics = functions
    .filter((check) => check.verdict === "differs" || check.verdict === "unknown")
    .map(({ file, line, column, name, counterexample, message }): Diagnostic => {
      const place = { file, line, column };
      return counterexample
        ? {
            ...errorAt(
              { code: "rewrite-differs", data: { function: name } },
              place,
              `the rewrite changes what @${name} computes: ${message}`,
            ),
            notes: notesOn(counterexample),
          }
        : { ...errorAt("rewrite-unchecked", place, `@${name}: ${message}`), severity: "warning" };
    });
  if (verdict !== "unknown" || diagnostics.length > 0) return diagnostics;
  return [{ ...errorAt("rewrite-unchecked", nowhere, summary), severity: "warning" }];
}
