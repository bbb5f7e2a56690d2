// A trace is plain data: it can be stored as JSON, and outlives its context.

import type { Place, Span } from "../diagnostics/diagnostic.ts";

/** An op in a trace. Its `id` stays the same in every step; its place is that of its location. */
export interface TracedOperation extends Place {
  id: number;
  name: string;
  /** Where an op of the input is written, if it has a `loc(...)` or is not the last on its line. */
  parsedAt?: Span;
}

/** @internal In the order of `MlirPDLValueKind`. */
export const bindingKinds = ["attribute", "operation", "type", "types", "value", "values"] as const;

/** What one handle of a PDL pattern stands for. */
export interface Binding<Op = TracedOperation> {
  /** The handle's name in the pattern's text, if it has one. */
  name?: string;
  kind: "attribute" | "operation" | "type" | "types" | "value" | "values";
  text: string;
  /** Where the pattern defines the handle. */
  span: Span | null;
  /** The op itself, or the op that defines the value. */
  op?: Op;
}

export interface CallbackCall {
  kind: "constraint" | "rewrite";
  name: string;
  arguments: string[];
  results: string[];
  /** False if the function said no. */
  succeeded: boolean;
}

/** Keeps and then drops so many UTF-16 code units of a text, and puts others in their place. */
export type TextSplice = [kept: number, dropped: number, inserted: string];

/** Sets a node's link, and maybe sets or changes its text. See docs/traces.md. */
export type TraceEdit = [node: number, link: number, text?: string | TextSplice[]];

export interface Step {
  kind:
    | "pattern"
    | "fold"
    | "dce"
    | "constant"
    | "region"
    | "pass"
    | "direct"
    | "rollback"
    | "commit";
  /** The pattern or the pass; for a fold, a dead op or a constant, the op's name. */
  name: string;
  /** With `tracePasses`: the innermost pass that this step is inside. */
  pass?: string;
  /** For a pass: so many of the steps just before this one are inside it. */
  innerSteps?: number;
  root: TracedOperation;
  created: TracedOperation[];
  /** `with` holds the names of the values that took the place of the op's results. */
  replaced: { op: TracedOperation; with: string[] }[];
  /** The ops that stay, but whose own text changes. */
  modified: TracedOperation[];
  erased: TracedOperation[];
  edits: TraceEdit[];
  /** In a conversion: a later step of the kind "rollback" undoes this one. */
  rolledBack?: true;

  /** The rest is for the steps of patterns; only PDL patterns have a span and bindings. */
  benefit?: number;
  patternSpan?: Span | null;
  bindings?: Binding[];
  calls?: CallbackCall[];
  /** The other PDL patterns that matched the root, and lost. */
  alsoMatched?: { name: string; benefit: number }[];
}

/** The IR before the first step. */
export interface TraceStart {
  version: 1 | 2;
  root: number;
  edits: TraceEdit[];
}

export interface Trace {
  steps?: Step[];
  traceStart?: TraceStart;
}
