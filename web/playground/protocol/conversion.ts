// A conversion's report, cut down to what a page can show. Its tree is flat, so that a forged one
// can be neither circular nor deep.

import * as v from "valibot";
import { count, flag, oneOf, optional, span, text } from "./schemas.ts";

/** The most pressing first. */
export const legalities = ["illegal", "unknown", "legal"] as const;
const legality = oneOf(...legalities);

const operation = v.object({
  depth: count,
  kind: v.literal("operation"),
  name: text,
  span,
  legality,
  reason: text,
  role: oneOf("input", "created", "modified", "foreseen"),
  outcome: oneOf("legal", "converted", "failed"),
  attemptCount: count,
});

const attempt = v.object({
  depth: count,
  kind: oneOf("pattern", "fold"),
  name: text,
  span,
  outcome: oneOf(
    "applied",
    "rolled-back",
    "ruled-out",
    "mismatch",
    "declined",
    "unconvertible",
    "repeated",
    "error",
  ),
  reason: text,
  reasonSpan: span,
});

/** An op of the input, and in pre-order all that was tried for it. */
const branch = v.object({
  root: operation,
  /** The conversion failed on this op. */
  isFatal: flag,
  rows: v.array(v.variant("kind", [operation, attempt])),
  omittedRows: count,
});

const party = optional(v.object({ name: text, span }));

export const conversion = v.object({
  mode: oneOf("partial", "full", "analysis"),
  pass: optional(text),
  hasFailed: flag,
  branches: v.array(branch),
  omittedBranches: count,
  /** The ops of the input that share a name and a verdict, with the first few places. */
  groups: v.array(v.object({ name: text, legality, reason: text, count, spans: v.array(span) })),
  omittedGroups: count,
  totals: v.object({ illegal: count, unknown: count, legal: count }),
  /** Each line of the input on which ops start, with the most pressing of their legalities. */
  lines: v.array(v.object({ line: count, legality })),
  casts: v.array(
    v.object({ from: v.array(text), to: v.array(text), producer: party, consumer: party }),
  ),
  omittedCasts: count,
});

export type Conversion = v.InferOutput<typeof conversion>;
export type Branch = v.InferOutput<typeof branch>;
export type OperationRow = v.InferOutput<typeof operation>;
export type AttemptRow = v.InferOutput<typeof attempt>;
