// The passes of a trace, for the timeline's list.

import type { TraceReplay } from "mlir-lab";
import type { Reply } from "../protocol/messages.ts";

type PassRun = Reply<"step">["passes"][number];

/** The list reaches this far to each side of the step. */
const listReach = 100;

const runsByReplay = new WeakMap<TraceReplay, PassRun[]>();

function findRuns(replay: TraceReplay): PassRun[] {
  const runs = replay.steps.flatMap(({ kind, name, root, innerSteps = 0 }, index) => {
    if (kind !== "pass") return [];
    const symbol = /^\S+(?: \w+)* (@[^\s(]+)/.exec(replay.textAt(index + 1, root.id) ?? "");
    const last = index + 1;
    return [{ name, subject: symbol?.[1] ?? "", depth: 0, first: last - innerSteps, last }];
  });
  runs.sort((a, b) => a.first - b.first || b.last - a.last);
  const open: PassRun[] = [];
  for (const run of runs) {
    while ((open.at(-1)?.last ?? run.first) < run.first) open.pop();
    run.depth = open.push(run) - 1;
  }
  return runs;
}

export function passesAround(replay: TraceReplay, step: number) {
  const runs = runsByReplay.get(replay) ?? findRuns(replay);
  runsByReplay.set(replay, runs);
  const pass = runs.findLast(({ first, last }) => first <= step && step <= last);
  const at = pass ? runs.indexOf(pass) : 0;
  return { pass, passes: runs.slice(Math.max(at - listReach, 0), at + listReach) };
}
