// What a check tells a student, as plain data and as text.

import { diffArrays } from "diff";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { formatDiagnostic, printable } from "../diagnostics/format.ts";

export interface DiffLine {
  /** "missing" lines are only in the expected IR, "extra" lines only in the result. */
  kind: "same" | "missing" | "extra";
  text: string;
}

export interface TestResult {
  name: string;
  passed: boolean;
  /** A sentence on what is wrong; empty if the test passed. Its wording may change. */
  message: string;
  /** The IR that the submission was run on, and what became of it. */
  input: string;
  output: string;
  /** The rest is empty if the test passed. */
  diff: DiffLine[];
  /** The start of the result, where that is at fault and there is no `diff` to show it. */
  found?: string;
  /** What the patterns did, and why they left an op alone. */
  reasons: string[];
  /** They name the submission's files, or "test.mlir" for `input`. */
  diagnostics: Diagnostic[];
  hint?: string;
}

export interface SubmissionResult {
  passed: boolean;
  tests: TestResult[];
}

/** The printer numbers values, so one more op renames all after it: names do not count here. */
export function diffIR(expected: string, actual: string): DiffLine[] {
  const linesOf = (ir: string) => ir.trimEnd().split("\n");
  const shape = (line: string) => line.replace(/%\d+/g, "%");
  const [wanted, given] = [linesOf(expected), linesOf(actual)];
  const compare = (key: (line: string) => string) =>
    diffArrays(wanted.map(key), given.map(key), { maxEditLength: 2000 }) ?? [];
  const byShape = compare(shape);
  // If only the wiring differs, the names are all that shows it.
  const changes = byShape.length > 1 ? byShape : compare((line) => line);
  return changes.flatMap(({ added, removed, count }) => {
    const fromWanted = added ? [] : wanted.splice(0, count);
    const lines = removed ? fromWanted : given.splice(0, count);
    const kind = added ? "extra" : removed ? "missing" : "same";
    return lines.map((text): DiffLine => ({ kind, text }));
  });
}

const signs = { same: " ", missing: "-", extra: "+" };

/** A failed test in words, for a terminal or a report. */
export function formatTestResult(test: TestResult): string {
  if (test.passed) return printable(`${test.name}: passed`);
  const details = [
    ...test.diagnostics.map(formatDiagnostic),
    ...(test.diff.length > 0 ? ["- expected, + yours"] : []),
    ...test.diff.map(({ kind, text }) => `${signs[kind]} ${text}`),
    ...(test.found ? [`your result:\n${test.found}`] : []),
    ...test.reasons,
    ...(test.hint ? [`hint: ${test.hint}`] : []),
  ];
  return printable([`${test.name}: ${test.message}`, ...details].join("\n").replace(/\n/g, "\n  "));
}
