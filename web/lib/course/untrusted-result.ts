// A submission's script shares its thread with the engine, and so can make up the job's result.
// Only what a check needs is taken from one, each part with its right type and a bounded size.

import * as v from "valibot";
import { type DiagnosticCode, keysOfCodes } from "../diagnostics/codes.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { JobResult } from "../job/job.ts";
import type { Attempt } from "../patterns/explain.ts";

export const longestOutput = 1_000_000;

export interface ClaimedAttempt
  extends Pick<Attempt, "pattern" | "benefit" | "matched" | "reason"> {
  declined: boolean;
  /** The name of the op, and where it stands. */
  name: string;
  line: number;
}

/** A step in which a pattern rewrote an op. */
export interface ClaimedRewrite {
  pattern: string;
  benefit: number;
  root: { id: number; name: string; line: number };
  created: { id: number; name: string }[];
  /** The lines of all the ops that the pattern matched. */
  lines: number[];
  /** The other patterns that matched the root. */
  losers: { pattern: string; benefit: number }[];
}

export interface ClaimedResult {
  status: string;
  output: string;
  diagnostics: Diagnostic[];
  attempts: ClaimedAttempt[];
  rewrites: ClaimedRewrite[];
  /** Empty if nothing was run. */
  execution: { results: string[]; printed: string };
}

const text = (most = 2000) =>
  v.fallback(
    v.pipe(
      v.string(),
      v.transform((all) => all.slice(0, most)),
    ),
    "",
  );
const integer = v.fallback(v.pipe(v.number(), v.safeInteger()), 0);
const flag = v.fallback(v.boolean(), false);

/** Anything will do: what is absent or of another type counts as empty. */
const fields = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.pipe(
    v.unknown(),
    v.transform((value): unknown => Object(value)),
    v.object(entries),
  );

const list = <Item extends v.GenericSchema>(item: Item, most: number) =>
  v.fallback(
    v.pipe(
      v.custom<unknown[]>(Array.isArray),
      v.transform((all): unknown => all.slice(0, most)),
      v.array(item),
    ),
    () => [],
  );

const codes = Object.keys(keysOfCodes) as DiagnosticCode[];

const note = {
  severity: v.fallback(v.picklist(["error", "warning", "remark", "note"]), "error"),
  code: v.fallback(v.optional(v.picklist(codes)), undefined),
  data: v.optional(v.any()),
  message: text(),
  file: text(),
  line: integer,
  column: integer,
  sourceLine: v.optional(v.pipe(v.unknown(), text())),
};
const diagnostic = fields({ ...note, notes: list(fields(note), 5) });

const operation = fields({
  id: integer,
  name: text(),
  line: integer,
  parsedAt: v.nullish(fields({ line: integer })),
});
/** Valibot asks for a field unless its schema is optional or has a fallback. */
const someOperation = v.optional(operation, {});

const step = fields({
  kind: text(),
  name: text(),
  benefit: integer,
  root: someOperation,
  created: list(operation, 100),
  bindings: list(fields({ op: someOperation }), 100),
  alsoMatched: list(fields({ name: text(), benefit: integer }), 5),
});

const attempt = fields({
  pattern: text(),
  benefit: integer,
  matched: flag,
  declined: flag,
  reason: text(),
  op: someOperation,
});

const claimedResult = fields({
  status: text(),
  output: text(longestOutput + 1),
  diagnostics: list(diagnostic, 1000),
  attempts: list(attempt, 1000),
  steps: list(step, 1000),
  execution: v.optional(fields({ results: list(text(), 100), printed: text(100_000) }), {}),
});

type ClaimedDiagnostic = Omit<v.InferOutput<typeof diagnostic>, "notes">;

function toDiagnostic(claimed: ClaimedDiagnostic & { notes?: ClaimedDiagnostic[] }): Diagnostic {
  const { severity, code, data, sourceLine, notes = [], ...rest } = claimed;
  const entries = (code ? keysOfCodes[code] : []).map((key) => [key, v.parse(text(), data?.[key])]);
  return {
    severity,
    ...(code && { code }),
    ...(entries.length > 0 && { data: Object.fromEntries(entries) }),
    ...rest,
    ...(sourceLine !== undefined && { sourceLine }),
    notes: notes.map(toDiagnostic),
  };
}

function toOperation({ id, name, line, parsedAt }: v.InferOutput<typeof operation>) {
  return { id, name, line: parsedAt?.line ?? line };
}

function toRewrite(claimed: v.InferOutput<typeof step>): ClaimedRewrite {
  const { name, benefit, root, created, bindings, alsoMatched } = claimed;
  return {
    pattern: name,
    benefit,
    root: toOperation(root),
    created: created.map(toOperation),
    lines: [root, ...bindings.map(({ op }) => op)].map((op) => toOperation(op).line),
    losers: alsoMatched.map((loser) => ({ pattern: loser.name, benefit: loser.benefit })),
  };
}

export function readClaimedResult(result: JobResult): ClaimedResult {
  const { status, output, diagnostics, attempts, steps, execution } = v.parse(
    claimedResult,
    result,
  );
  const all = diagnostics.map(toDiagnostic);
  const errors = all.filter(({ severity }) => severity === "error");
  return {
    status,
    output,
    diagnostics: [...errors, ...all.filter((other) => !errors.includes(other))].slice(0, 10),
    attempts: attempts.map(({ op, ...rest }) => ({ ...rest, name: op.name, line: op.line })),
    rewrites: steps.filter(({ kind }) => kind === "pattern").map(toRewrite),
    execution,
  };
}
