// A submission's script shares its thread with the engine, and so can make up the job's result.
// Only what a check needs is taken from one, each part with its right type and a bounded size.

import { keysOfCodes } from "../diagnostics/codes.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { JobResult } from "../job/job.ts";
import type { Attempt } from "../patterns/explain.ts";
import type { Step, TracedOperation } from "../trace/steps.ts";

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
}

const text = (value: unknown, most = 2000) =>
  typeof value === "string" ? value.slice(0, most) : "";
const integer = (value: unknown) => (Number.isSafeInteger(value) ? (value as number) : 0);
const list = <T>(value: T[] | undefined, most: number): T[] =>
  Array.isArray(value) ? value.slice(0, most).map((item) => Object(item)) : [];

function readCode({ code, data }: Diagnostic): Pick<Diagnostic, "code" | "data"> {
  if (typeof code !== "string" || !Object.hasOwn(keysOfCodes, code)) return {};
  const entries = keysOfCodes[code].map((key) => [key, text(data?.[key])]);
  return entries.length > 0 ? { code, data: Object.fromEntries(entries) } : { code };
}

function readDiagnostic(claimed: Diagnostic, withNotes: boolean): Diagnostic {
  const { severity, message, file, line, column, sourceLine, notes } = claimed;
  return {
    severity: ["warning", "remark", "note"].includes(severity) ? severity : "error",
    ...readCode(claimed),
    message: text(message),
    file: text(file),
    line: integer(line),
    column: integer(column),
    ...(sourceLine !== undefined && { sourceLine: text(sourceLine) }),
    notes: list(notes, withNotes ? 5 : 0).map((note) => readDiagnostic(note, false)),
  };
}

function readOperation(op: TracedOperation | undefined): ClaimedRewrite["root"] {
  return { id: integer(op?.id), name: text(op?.name), line: integer((op?.parsedAt ?? op)?.line) };
}

function readRewrite({
  name,
  benefit,
  root,
  created,
  bindings,
  alsoMatched,
}: Step): ClaimedRewrite {
  return {
    pattern: text(name),
    benefit: integer(benefit),
    root: readOperation(root),
    created: list(created, 100).map(readOperation),
    lines: [root, ...list(bindings, 100).map(({ op }) => op)].map((op) => readOperation(op).line),
    losers: list(alsoMatched, 5).map((loser) => ({
      pattern: text(loser.name),
      benefit: integer(loser.benefit),
    })),
  };
}

export function readClaimedResult(result: JobResult): ClaimedResult {
  const { status, output, diagnostics, attempts, steps } = Object(result) as JobResult;
  const all = list(diagnostics, 1000).map((diagnostic) => readDiagnostic(diagnostic, true));
  const errors = all.filter(({ severity }) => severity === "error");
  return {
    status: text(status),
    output: text(output, longestOutput + 1),
    diagnostics: [...errors, ...all.filter((other) => !errors.includes(other))].slice(0, 10),
    attempts: list(attempts, 1000).map(({ pattern, benefit, matched, declined, reason, op }) => ({
      pattern: text(pattern),
      benefit: integer(benefit),
      matched: matched === true,
      declined: declined === true,
      reason: text(reason),
      name: text(op?.name),
      line: integer(op?.line),
    })),
    rewrites: list(steps, 1000)
      .filter(({ kind }) => kind === "pattern")
      .map(readRewrite),
  };
}
