import type { Legalization, LegalizationAttempt } from "./report.ts";

const wordsForOutcomes: Record<LegalizationAttempt["outcome"], string> = {
  applied: "applied",
  "rolled-back": "applied, and rolled back",
  "ruled-out": "not tried, as what it creates cannot become legal",
  mismatch: "does not match",
  declined: "declined",
  unconvertible: "declined",
  repeated: "not tried, as it is already at work above",
  error: "stopped by an error",
};

const wordsForRoles = { created: "creates", modified: "changes", foreseen: "would create" };

function describeOp({ role, name, span, legality, reason }: Legalization): string {
  const line = span ? ` on line ${span.line}` : "";
  const subject = role === "input" ? `'${name}'${line}` : `${wordsForRoles[role]} '${name}'`;
  return `${subject}: ${legality}, as ${reason}`;
}

function addLines(lines: string[], op: Legalization, indent: string): void {
  lines.push(indent + describeOp(op));
  if (op.outcome === "failed" && op.attempts.length === 0) lines.push(`${indent}  nothing to try`);
  for (const { kind, name, outcome, reason, legalizations } of op.attempts) {
    const actor = kind === "fold" ? "its folder" : `pattern '${name}'`;
    lines.push(`${indent}  ${actor}: ${wordsForOutcomes[outcome]}${reason && `: ${reason}`}`);
    for (const next of legalizations) addLines(lines, next, `${indent}    `);
  }
}

/** One line for each op and each attempt, indented. The wording may change between releases. */
export function formatLegalizationTree(tree: readonly Legalization[]): string {
  const lines: string[] = [];
  for (const op of tree) addLines(lines, op, "");
  return lines.join("\n");
}
