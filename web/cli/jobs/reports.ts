// Traces and explanations as text for a terminal.

import type { Place } from "../../lib/diagnostics/diagnostic.ts";
import { printable } from "../../lib/diagnostics/format.ts";
import type { RewriteCheck } from "../../lib/evaluation/verdicts.ts";
import type { JobResult } from "../../lib/job/job.ts";
import type { Attempt } from "../../lib/patterns/explain.ts";
import { TraceReplay } from "../../lib/trace/replay.ts";
import type { Binding, Step, Trace, TracedOperation } from "../../lib/trace/steps.ts";

function formatPlace({ file, line, column }: Place): string {
  return line > 0 ? `${file}:${line}:${column}` : "an unknown place";
}

function formatBindings(bindings: Binding<unknown>[] = []): string[] {
  const named = bindings.filter(({ name }) => name).map(({ name, text }) => `${name} = ${text}`);
  return named.length > 0 ? [`  with ${named.join(", ")}`] : [];
}

const longestModifiedOp = 500;
const excerptLead = 40;

/** An op with thousands of operands can change in every step, so it is shown from its change on. */
function excerptOf(text: string, other: string): string {
  if (text.length <= longestModifiedOp) return text;
  let same = 0;
  while (same < text.length && text[same] === other[same]) same++;
  const start = Math.max(same - excerptLead, 0);
  const end = start + 4 * excerptLead;
  return `${start > 0 ? "..." : ""}${text.slice(start, end)}${end < text.length ? "..." : ""}`;
}

function formatChanges(replay: TraceReplay, step: Step, index: number): string[] {
  const textsOf = (count: number, ops: TracedOperation[]) =>
    ops.map(({ id }) => replay.textAt(count, id) ?? "");
  const [erased, before] = [textsOf(index, step.erased), textsOf(index, step.modified)];
  const [created, after] = [textsOf(index + 1, step.created), textsOf(index + 1, step.modified)];
  const show = (sign: string, whole: string[], modified: string[], others: string[]) =>
    [...whole, ...modified.map((text, at) => excerptOf(text, others[at] ?? ""))].map(
      (text) => `  ${sign} ${text.replaceAll("\n", `\n  ${sign} `)}`,
    );
  return [...show("-", erased, before, after), ...show("+", created, after, before)];
}

function formatStep(replay: TraceReplay, step: Step, index: number): string[] {
  const benefit = step.benefit === undefined ? "" : ` (benefit ${step.benefit})`;
  const remarks = [
    step.pass && step.kind !== "direct" && `in pass ${step.pass}`,
    step.innerSteps && `made of the steps from ${index + 1 - step.innerSteps}`,
    step.rolledBack && "rolled back",
  ].filter(Boolean);
  const place = formatPlace(step.root.parsedAt ?? step.root);
  return [
    [`step ${index + 1}: ${step.kind} ${step.name}${benefit} at ${place}`, ...remarks].join(", "),
    ...formatBindings(step.bindings),
    ...(step.calls ?? []).map(({ name, arguments: args, results, succeeded }) => {
      const answer = results.length > 0 ? results.join(", ") : succeeded;
      return `  called ${name}(${args.join(", ")}) -> ${answer}`;
    }),
    ...(step.alsoMatched ?? []).map((loser) => `  beat ${loser.name} (benefit ${loser.benefit})`),
    ...formatChanges(replay, step, index),
  ];
}

function joinLines(lines: string[]): string {
  return printable(lines.map((line) => `${line}\n`).join(""));
}

export function formatSteps(trace: Trace): string {
  const replay = new TraceReplay(trace);
  if (replay.steps.length === 0) return "no step was taken\n";
  return joinLines(replay.steps.flatMap((step, index) => formatStep(replay, step, index)));
}

/** Counterexamples, and functions that could not be evaluated, are among the diagnostics. */
export function formatCheck({ identical, verdict, summary, functions }: RewriteCheck): string {
  const agreeing = functions.filter((one) => one.verdict === "agrees");
  if (identical || (verdict === "agrees" && agreeing.length === 0)) return `check: ${summary}\n`;
  return joinLines(agreeing.map(({ name, message }) => `check: @${name}: ${message}`));
}

function formatAttempt(attempt: Attempt): string[] {
  const { pattern, pass, op, traced, matched, declined, reason, patternSpan, bindings } = attempt;
  const verdict = declined ? "declines" : matched ? "matches" : "does not match";
  const actor = `pattern '${pattern}'${pass ? ` of pass '${pass}'` : ""}`;
  const subject = `${pass && !traced?.parsedAt ? "a new " : ""}'${op.name}'`;
  const heading = `${formatPlace(op)}: ${actor} ${verdict} ${subject}`;
  if (matched && !declined) return [heading, ...formatBindings(bindings)];
  return [heading, `  ${reason}${patternSpan ? ` (${formatPlace(patternSpan)})` : ""}`];
}

export function formatAttempts(attempts: Attempt[]): string {
  if (attempts.length === 0) return "no op bears the name of any pattern's root\n";
  return joinLines(attempts.flatMap(formatAttempt));
}

const mostLinesOfIR = 200;

/** Empty unless a pass has failed. */
export function formatIRBeforeFailure({ failedPass, output }: JobResult): string {
  if (!failedPass) return "";
  const lines = output.trimEnd().split("\n");
  const more = lines.length - mostLinesOfIR;
  const shown = lines.slice(0, mostLinesOfIR).join("\n");
  const end = more > 0 ? `... and ${more} more lines, which --json has in its output\n` : "";
  return printable(`note: the IR before '${failedPass}':\n${shown}\n${end}`);
}
