// What the page asks of the worker, and the shapes that it insists on in reply. A trace stays in the
// worker: the page asks for one step at a time, so a long or forged one cannot hold it up.

import type { Diagnostic, Job } from "mlir-lab";
import type { Lesson, WorkFiles } from "mlir-lab/course";
import { count, flag, listOf, oneOf, optional, record, type Shape, text } from "./shapes.ts";

export interface Requests {
  run: { job: Job };
  /** Step 0 is the input. */
  step: { job: Job; step: number };
  graph: { job: Job; step: number };
  /** If the step's IR lacks `op`, the worker picks one. */
  explain: { job: Job; step: number; op: OpKey | undefined };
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
export const opKey = record({ name: text, line: count, column: count, made: count });
export type OpKey = ReturnType<typeof opKey>;

const place = { file: text, line: count, column: count };
const stretch = record({ ...place, endLine: count, endColumn: count });
const span = optional(stretch);
const message = {
  ...place,
  severity: oneOf("error", "warning", "remark", "note"),
  message: text,
};
const diagnostics: Shape<Diagnostic[]> = listOf(
  record({ ...message, notes: listOf(record({ ...message, notes: () => [] })) }),
);
const stepKind = oneOf("pattern", "fold", "dce", "constant", "region", "pass");
const verdict = oneOf("differs", "unknown", "agrees", "unchanged");
const bindings = listOf(record({ name: optional(text), kind: text, text, span }));

const graph = record({
  nodes: listOf(
    record({
      label: text,
      line: count,
      role: oneOf("plain", "argument", "matched", "root", "created", "changed"),
    }),
  ),
  edges: listOf(record({ from: count, to: count, uses: count })),
  omitted: count,
});

const structLayout = record({
  size: count,
  alignment: count,
  fields: listOf(record({ offset: count, size: count })),
});

export const replies = {
  run: record({
    status: oneOf("ok", "not-converged", "error", "timeout", "crashed"),
    output: text,
    diagnostics,
    converged: optional(flag),
    /** Undefined if the job ended before it could rewrite. */
    stepCount: optional(count),
    stepGroups: listOf(record({ kind: stepKind, name: text, count, first: count })),
    check: optional(
      record({
        verdict,
        summary: text,
        functions: listOf(record({ name: text, verdict, message: text })),
      }),
    ),
  }),
  step: record({
    step: count,
    before: text,
    after: text,
    /** Lines of `before`, and places in the job's own input. */
    matchedLines: listOf(count),
    inInput: listOf(record({ line: count, column: count, endColumn: optional(count) })),
    action: optional(
      record({
        kind: stepKind,
        name: text,
        rootName: text,
        benefit: optional(count),
        patternSpan: span,
        bindings,
        calls: listOf(
          record({ name: text, arguments: listOf(text), results: listOf(text), succeeded: flag }),
        ),
        alsoMatched: listOf(record({ name: text, benefit: count })),
      }),
    ),
  }),
  graph: record({ step: count, before: optional(graph), after: graph }),
  explain: record({
    step: count,
    ir: text,
    diagnostics,
    /** The ops that some pattern was tried on, and which of them `attempts` is about. */
    ops: listOf(record({ key: opKey, span: stretch, applies: flag })),
    picked: count,
    attempts: listOf(
      record({
        pattern: text,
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
  emit: record({ output: text, diagnostics }),
  struct: record({
    request: record({ type: text, target: text }),
    name: optional(text),
    packed: flag,
    fields: listOf(record({ type: text, alignment: count })),
    unpackedLayout: structLayout,
    packedLayout: structLayout,
    c: optional(record({ text, missing: listOf(text) })),
  }),
  test: listOf(
    record({
      name: text,
      passed: flag,
      message: text,
      input: text,
      diff: listOf(record({ kind: oneOf("same", "missing", "extra"), text })),
      found: optional(text),
      reasons: listOf(text),
      diagnostics,
      hint: optional(text),
    }),
  ),
} satisfies Record<Kind, Shape<unknown>>;

export type Reply<K extends Kind> = ReturnType<(typeof replies)[K]>;

export const logLine = record({ level: oneOf("log", "warn", "error"), text });
export type LogLine = ReturnType<typeof logLine>;

export interface ToWorker<K extends Kind = Kind> {
  kind: K;
  request: Requests[K];
  /** The text of ods-includes.json, the first time that a worker may need it. */
  odsIncludes: string | undefined;
}

/** "ready" comes once; then each request gets any number of "log" and one "reply" or "failure". */
export const fromWorker = record({
  type: oneOf("ready", "log", "reply", "failure"),
  body: (body: unknown) => body,
});
export type FromWorker = ReturnType<typeof fromWorker>;
