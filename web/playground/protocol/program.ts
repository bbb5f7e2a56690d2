// What the worker says of running a program, and of a check that runs two.

import * as v from "valibot";
import { between, count, flag, oneOf, optional, place, span, text } from "./schemas.ts";

export const stepKind = oneOf(
  "pattern",
  "fold",
  "dce",
  "constant",
  "region",
  "pass",
  "direct",
  "rollback",
  "commit",
);

const parameter = { name: text, type: text };
const signature = v.object({ name: text, parameters: v.array(v.object(parameter)) });
export type Signature = v.InferOutput<typeof signature>;

export const outline = v.object({
  /** Undefined if the input cannot be read. */
  functions: optional(v.array(signature)),
  /** The one that a job runs if it names none. */
  usualEntry: optional(text),
});
export type Outline = v.InferOutput<typeof outline>;

export const execution = v.object({
  entry: text,
  finished: flag,
  results: v.array(text),
  resultTypes: v.array(text),
  printed: text,
  printedToStderr: text,
  memory: v.array(v.object({ name: text, value: text })),
  steps: count,
  exitCode: optional(between(-(2 ** 31), 2 ** 32)),
});
export type Execution = v.InferOutput<typeof execution>;

/** `index` counts from 0. */
export const wrongArgument = v.object({ index: count, reason: text });

const counterexample = v.object({
  arguments: v.array(v.object({ ...parameter, value: text })),
  before: text,
  after: text,
  isPadded: optional(flag),
  difference: optional(
    v.object({
      in: oneOf("result", "argument", "global", "printed", "end"),
      index: count,
      name: optional(text),
      aspect: oneOf("value", "shape", "freed"),
      element: optional(v.array(count)),
      before: text,
      after: text,
    }),
  ),
  fault: optional(v.object({ ...place, message: text })),
  culprit: optional(
    v.object({
      ...place,
      step: count,
      firstSuspect: count,
      kind: stepKind,
      name: text,
      pass: optional(text),
      patternSpan: span,
    }),
  ),
});
export type Counterexample = v.InferOutput<typeof counterexample>;

const verdict = oneOf("differs", "unknown", "agrees", "unchanged");

export const check = v.object({
  verdict,
  summary: text,
  functions: v.array(
    v.object({ name: text, verdict, message: text, counterexample: optional(counterexample) }),
  ),
});
export type Check = v.InferOutput<typeof check>;
