import { type Job, type JobResult, run, type Step, TraceReplay } from "mlir-lab";
import type { Reply, Requests } from "../protocol/messages.ts";
import { writtenBindings } from "./bindings.ts";
import { passesAround } from "./pass-runs.ts";

let latest: { key: string; result: JobResult; replay?: TraceReplay } | undefined;

/** Every run of a job must number its steps alike. */
export function traced(job: Job): Job {
  return { ...job, options: { tracePasses: true, ...job.options, trace: true } };
}

async function record(job: Job) {
  const result = await run({ ...traced(job), describeDialects: true });
  latest = { key: JSON.stringify(job), result };
  return latest;
}

/** A job is run again only if this worker has not seen it. */
async function recordingOf(job: Job) {
  return latest?.key === JSON.stringify(job) ? latest : await record(job);
}

export async function resultOf(job: Job): Promise<JobResult> {
  return (await recordingOf(job)).result;
}

export async function replayOf(job: Job): Promise<TraceReplay> {
  const recorded = await recordingOf(job);
  recorded.replay ??= new TraceReplay(recorded.result);
  return recorded.replay;
}

function groupSteps(steps: Step[]) {
  const groups = new Map<string, Reply<"run">["stepGroups"][number]>();
  steps.forEach(({ kind, name, rolledBack }, index) => {
    const key = `${kind} ${rolledBack} ${name}`;
    const group = groups.get(key) ?? { kind, name, rolledBack, count: 0, first: index + 1 };
    group.count++;
    groups.set(key, group);
  });
  return [...groups.values()];
}

export async function runTraced({ job }: Requests["run"]) {
  const { steps, traceStart: _, conversion, dialects = [], ...result } = (await record(job)).result;
  return {
    ...result,
    dialects,
    hasConversion: conversion !== undefined,
    stepCount: steps?.length,
    stepGroups: groupSteps(steps ?? []),
  };
}

/** The ops that a step looked at, its root first. */
export function matchedOps(step: Step | undefined) {
  if (!step || ["pass", "direct", "region", "rollback", "commit"].includes(step.kind)) return [];
  const bound = step.bindings?.filter(({ kind }) => kind === "operation") ?? [];
  const ops = [step.root, ...bound.flatMap(({ op }) => op ?? [])];
  return [...new Map(ops.map((op) => [op.id, op])).values()];
}

/** Counts the ops that the steps made, from 1, by their ids. */
export function creationOrder(steps: readonly Step[]): Map<number, number> {
  return new Map(steps.flatMap(({ created }) => created).map(({ id }, index) => [id, index + 1]));
}

/** The step of a pass is shown with all that has happened inside it. */
export function stepBefore({ steps }: TraceReplay, step: number): number {
  return Math.max(step - 1 - (steps[step - 1]?.innerSteps ?? 0), 0);
}

export async function describeStep({ job, step }: Requests["step"]) {
  const replay = await replayOf(job);
  const action = replay.steps[step - 1];
  const passes = passesAround(replay, step);
  const before = replay.frameAt(stepBefore(replay, step));
  const matched = matchedOps(action);
  const created = creationOrder(replay.steps);
  return {
    step,
    ...passes,
    before: before.text,
    after: replay.irAt(step),
    matchedLines: matched.flatMap(({ id }) => before.lines.get(id)?.first ?? []),
    // A new op borrows the location of those that it replaces.
    inInput: matched.filter(({ id }) => !created.has(id)).map((op) => op.parsedAt ?? op),
    action: action && {
      calls: [],
      alsoMatched: [],
      ...action,
      rootName: action.root.name,
      bindings: writtenBindings(action.bindings),
      edits: undefined,
    },
  };
}
