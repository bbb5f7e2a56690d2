// What the page asks of the worker, and the schemas that it insists on in reply. A trace stays in the
// worker: the page asks for one step at a time, so a long or forged one cannot hold it up.

import type { Diagnostic, DiagnosticCode, Job } from "mlir-lab";
import type { Lesson, WorkFiles } from "mlir-lab/course";
import * as v from "valibot";
import { conversion } from "./conversion.ts";
import { ownDialect } from "./own-dialects.ts";
import { check, execution, outline, stepKind, wrongArgument } from "./program.ts";
import { count, flag, oneOf, optional, place, span, stretch, text } from "./schemas.ts";

export interface Requests {
  run: { job: Job };
  /** Lists the functions of the input. */
  outline: { job: Job };
  /** Step 0 is the input. */
  step: { job: Job; step: number };
  graph: { job: Job; step: number };
  /** If the step's IR lacks `op`, the worker picks one. */
  explain: { job: Job; step: number; op: OpKey | undefined };
  conversion: { job: Job };
  emit: { job: Job; to: NonNullable<Job["emit"]> };
  struct: { type: string; target: string };
  /** `job` is the one that runs `files`. */
  test: { job: Job; lesson: Lesson; files: WorkFiles };
}

export type Kind = keyof Requests;

/** The most lines of console output for one request. */
export const logLimit = 500;

/**
 * Names an op in every step: by where it is written in the input, or else as the one that the
 * steps `made` first, second and so on. An op that is not written has the place of its parent.
 */
export const opKey = v.object({ name: text, line: count, column: count, made: count });
export type OpKey = v.InferOutput<typeof opKey>;

const message = {
  ...place,
  severity: oneOf("error", "warning", "remark", "note"),
  message: text,
};
const note = v.pipe(
  v.object(message),
  v.transform((fields) => ({ ...fields, notes: [] })),
);
// A script can throw a diagnostic of its own making, which is shown whatever it has as these.
const code = v.fallback(optional(v.custom<DiagnosticCode>((it) => v.is(text, it))), undefined);
const data = v.fallback(optional(v.record(text, text)), undefined);
const diagnostics: v.GenericSchema<unknown, Diagnostic[]> = v.array(
  v.object({ ...message, code, data, notes: v.array(note) }),
);
const bindings = v.array(v.object({ name: optional(text), kind: text, text, span }));

/** A pass of the pipeline, or one that a pass runs, by the numbers of its steps. */
const passRun = v.object({
  name: text,
  /** The function that it runs on, if it is nested. */
  subject: text,
  depth: count,
  /** Its first step, and its own, which is the last. They are the same if it is one step. */
  first: count,
  last: count,
});

const graph = v.object({
  nodes: v.array(
    v.object({
      label: text,
      line: count,
      role: oneOf("plain", "argument", "matched", "root", "created", "changed"),
    }),
  ),
  edges: v.array(v.object({ from: count, to: count, uses: count })),
  omitted: count,
});

const structLayout = v.object({
  size: count,
  alignment: count,
  fields: v.array(v.object({ offset: count, size: count })),
});

export const replies = {
  run: v.object({
    status: oneOf("ok", "not-converged", "error", "timeout", "crashed"),
    output: text,
    diagnostics,
    converged: optional(flag),
    /** Undefined if the job ended before it could rewrite. */
    stepCount: optional(count),
    /** Those in ODS. */
    dialects: v.array(ownDialect),
    hasConversion: flag,
    stepGroups: v.array(
      v.object({ kind: stepKind, name: text, rolledBack: optional(flag), count, first: count }),
    ),
    check: optional(check),
    /** Of a job with `exec`. */
    execution: optional(execution),
    wrongArgument: optional(wrongArgument),
  }),
  outline,
  step: v.object({
    step: count,
    before: text,
    after: text,
    /** Lines of `before`, and places in the job's own input. */
    matchedLines: v.array(count),
    inInput: v.array(v.object({ line: count, column: count, endColumn: optional(count) })),
    /** Those near the step, in the order in which they begin; and the innermost that has it. */
    passes: v.array(passRun),
    pass: optional(passRun),
    action: optional(
      v.object({
        kind: stepKind,
        name: text,
        rootName: text,
        rolledBack: optional(flag),
        benefit: optional(count),
        patternSpan: span,
        bindings,
        calls: v.array(
          v.object({
            name: text,
            arguments: v.array(text),
            results: v.array(text),
            succeeded: flag,
          }),
        ),
        alsoMatched: v.array(v.object({ name: text, benefit: count })),
      }),
    ),
  }),
  graph: v.object({ step: count, before: optional(graph), after: graph }),
  explain: v.object({
    step: count,
    ir: text,
    diagnostics,
    /** The ops that some pattern was tried on, and which of them `attempts` is about. */
    ops: v.array(v.object({ key: opKey, span: stretch, applies: flag })),
    picked: count,
    attempts: v.array(
      v.object({
        pattern: text,
        pass: optional(text),
        benefit: count,
        matched: flag,
        declined: optional(flag),
        reason: text,
        patternSpan: span,
        irSpan: span,
        bindings,
      }),
    ),
  }),
  conversion,
  emit: v.object({ output: text, diagnostics }),
  struct: v.object({
    request: v.object({ type: text, target: text }),
    name: optional(text),
    packed: flag,
    fields: v.array(v.object({ type: text, alignment: count })),
    unpackedLayout: structLayout,
    packedLayout: structLayout,
    c: optional(v.object({ text, missing: v.array(text) })),
  }),
  test: v.array(
    v.object({
      name: text,
      passed: flag,
      message: text,
      input: text,
      diff: v.array(v.object({ kind: oneOf("same", "missing", "extra"), text })),
      found: optional(text),
      reasons: v.array(text),
      diagnostics,
      hint: optional(text),
    }),
  ),
} satisfies Record<Kind, v.GenericSchema>;

export type Reply<K extends Kind> = v.InferOutput<(typeof replies)[K]>;

export const logLine = v.object({ level: oneOf("log", "warn", "error"), text });
export type LogLine = v.InferOutput<typeof logLine>;

export interface ToWorker<K extends Kind = Kind> {
  kind: K;
  request: Requests[K];
  /** The text of ods-includes.json, the first time that a worker may need it. */
  odsIncludes: string | undefined;
}

/** What a worker starts without. The sandbox's frame hands it over as a `Delivery`. */
export const wish = oneOf("fullWasm", "laterCode");
export type Wish = v.InferOutput<typeof wish>;
export type Delivery = { fullWasm?: WebAssembly.Module; laterCode?: string };

/**
 * "ready" comes once; then each request gets any number of "log" and one "reply" or "failure".
 * "needs" comes within a request, and at most once for each `wish`.
 */
export const fromWorker = v.object({
  type: oneOf("ready", "log", "needs", "reply", "failure"),
  body: v.optional(v.unknown()),
});
export type FromWorker = v.InferOutput<typeof fromWorker>;
