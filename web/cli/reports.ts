// Traces and explanations as text for a terminal.

import type { RewriteCheck } from "../lib/checking/verdicts.ts";
import type { Place } from "../lib/diagnostics/diagnostic.ts";
import { printable } from "../lib/diagnostics/format.ts";
import type { Attempt } from "../lib/rewrite/explain.ts";
import { TraceReplay } from "../lib/trace/replay.ts";
import type { Binding, Step, Trace, TracedOperation } from "../lib/trace/steps.ts";

function formatPlace({ file, line, column }: Place): string {
  return line > 0 ? `${file}:${line}:${column}` : "an unknown place";
}

function formatBindings(bindings: Binding<unknown>[] = []): string[] {
  const named = bindings.filter(({ name }) => name).map(({ name, text }) => `${name} = ${text}`);
  return named.length > 0 ? [`  with ${named.join(", ")}`] : [];
}

function formatStep(replay: TraceReplay, step: Step, index: number): string[] {
  const show = (sign: string, count: number, ops: TracedOperation[]) =>
    ops.map(({ id }) => `  ${sign} ${replay.textAt(count, id)?.replaceAll("\n", `\n  ${sign} `)}`);
  const benefit = step.benefit === undefined ? "" : ` (benefit ${step.benefit})`;
  return [
    `step ${index + 1}: ${step.kind} ${step.name}${benefit} at ${formatPlace(step.root)}`,
    ...formatBindings(step.bindings),
    ...(step.calls ?? []).map(({ name, arguments: args, results, succeeded }) => {
      const answer = results.length > 0 ? results.join(", ") : succeeded;
      return `  called ${name}(${args.join(", ")}) -> ${answer}`;
    }),
    ...(step.alsoMatched ?? []).map((loser) => `  beat ${loser.name} (benefit ${loser.benefit})`),
    ...show("-", index, [...step.erased, ...step.modified]),
    ...show("+", index + 1, [...step.created, ...step.modified]),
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
export function formatCheck({ identical, summary, functions }: RewriteCheck): string {
  if (identical) return `check: ${summary}\n`;
  const agreeing = functions.filter(({ verdict }) => verdict === "agrees");
  return joinLines(agreeing.map(({ name, message }) => `check: @${name}: ${message}`));
}

function formatAttempt({ pattern, op, matched, reason, patternSpan, bindings }: Attempt): string[] {
  const verdict = matched ? "matches" : "does not match";
  const heading = `${formatPlace(op)}: pattern '${pattern}' ${verdict} '${op.name}'`;
  if (matched) return [heading, ...formatBindings(bindings)];
  return [heading, `  ${reason}${patternSpan ? ` (${formatPlace(patternSpan)})` : ""}`];
}

export function formatAttempts(attempts: Attempt[]): string {
  if (attempts.length === 0) return "no op bears the name of any pattern's root\n";
  return joinLines(attempts.flatMap(formatAttempt));
}
