import type { ConversionReport, JudgedOperation, Legalization, Span } from "mlir-lab";
import {
  type AttemptRow,
  type Branch,
  type Conversion,
  legalities,
  type OperationRow,
} from "../protocol/conversion.ts";

const most = { branches: 100, rows: 200, groups: 100, places: 8, casts: 100 };

/** A module that the text only implies has an empty span, on a line that belongs to something else. */
function written(span: Span | null): Span | undefined {
  return span && (span.endLine > span.line || span.endColumn > span.column) ? span : undefined;
}

function rowOf({ attempts, span, ...op }: Legalization, depth: number): OperationRow {
  return { ...op, kind: "operation", depth, span: written(span), attemptCount: attempts.length };
}

function* rowsBelow(op: Legalization, depth: number): Generator<OperationRow | AttemptRow> {
  for (const { legalizations, span, reasonSpan, ...attempt } of op.attempts) {
    yield { ...attempt, depth, span: span ?? undefined, reasonSpan: reasonSpan ?? undefined };
    for (const next of legalizations) {
      yield rowOf(next, depth + 1);
      yield* rowsBelow(next, depth + 2);
    }
  }
}

function branchOf(op: Legalization, isFatal: boolean): Branch {
  const rows: Branch["rows"] = [];
  let omittedRows = 0;
  for (const row of rowsBelow(op, 1)) {
    if (rows.length < most.rows) rows.push(row);
    else omittedRows++;
  }
  return { root: rowOf(op, 0), isFatal, rows, omittedRows };
}

/** An unknown op may remain, and a partial conversion then fail for another reason. */
function endsConversion(op: Legalization, mode: Conversion["mode"]): boolean {
  const isStopped = op.attempts.some(({ outcome }) => outcome === "error");
  return op.outcome === "failed" && (mode === "full" || op.legality === "illegal" || isStopped);
}

const rank = ({ legality }: Pick<JudgedOperation, "legality">) => legalities.indexOf(legality);

function groupsOf(operations: JudgedOperation[]): Conversion["groups"] {
  const groups = new Map<string, Conversion["groups"][number]>();
  for (const { span, ...verdict } of operations) {
    const key = JSON.stringify([verdict.name, verdict.legality, verdict.reason]);
    const group = groups.get(key) ?? { ...verdict, count: 0, spans: [] };
    if (group.count++ < most.places) group.spans.push(written(span));
    groups.set(key, group);
  }
  return [...groups.values()];
}

function linesOf(operations: JudgedOperation[], inputFile: string): Conversion["lines"] {
  const lines = new Map<number, Conversion["lines"][number]>();
  for (const { span, legality } of operations) {
    if (!span || written(span)?.file !== inputFile || lines.has(span.line)) continue;
    lines.set(span.line, { line: span.line, legality });
  }
  return [...lines.values()];
}

function partyOf(op: ConversionReport["casts"][number]["producer"]) {
  return op ? { name: op.name, span: op.span ?? undefined } : undefined;
}

export function summarizeConversion(
  { mode, pass, failed: hasFailed, tree, operations, casts }: ConversionReport,
  inputFile: string,
): Conversion {
  // The driver stops at the op that it fails on, which is then the last, and must not be cut off.
  const last = tree.at(-1);
  const fatal = hasFailed && last && endsConversion(last, mode) ? last : undefined;
  const ordered = fatal ? [fatal, ...tree.slice(0, -1)] : tree;
  const pressingFirst = operations.toSorted((a, b) => rank(a) - rank(b));
  const groups = groupsOf(pressingFirst);
  const totals = { illegal: 0, unknown: 0, legal: 0 };
  for (const { legality } of operations) totals[legality]++;
  return {
    mode,
    pass,
    hasFailed,
    branches: ordered.slice(0, most.branches).map((op) => branchOf(op, op === fatal)),
    omittedBranches: Math.max(tree.length - most.branches, 0),
    groups: groups.slice(0, most.groups),
    omittedGroups: Math.max(groups.length - most.groups, 0),
    totals,
    lines: linesOf(pressingFirst, inputFile),
    casts: casts.slice(0, most.casts).map(({ producer, consumer, ...types }) => ({
      ...types,
      producer: partyOf(producer),
      consumer: partyOf(consumer),
    })),
    omittedCasts: Math.max(casts.length - most.casts, 0),
  };
}
