// Finds the step of a trace after which a counterexample first shows.

import { MLIRError } from "../diagnostics/errors.ts";
import type { Context } from "../ir/context.ts";
import type { Module } from "../ir/module.ts";
import { TraceReplay } from "../trace/replay.ts";
import type { Step, Trace } from "../trace/steps.ts";
import { withModuleAfter } from "./step-modules.ts";
import type { Culprit } from "./verdicts.ts";

/** A conversion may only note that an op is to go. */
const changesIR = ({ edits, replaced }: Step) => edits.length > 0 || replaced.length > 0;

/** In the order of `CaseVerdict`. */
export const caseVerdicts = ["unknown", "agrees", "differs"] as const;

export type CaseVerdict = (typeof caseVerdicts)[number];

/** So many steps are tried one after the other. A longer stretch is halved first. */
const longestScan = 24;
const mostTrials = 80;

export class CulpritSearch {
  private readonly replay: TraceReplay;

  constructor(
    trace: Trace,
    private readonly context: Context,
  ) {
    this.replay = new TraceReplay(trace);
  }

  /** The IR in the midst of a rewrite or a conversion need not be valid. */
  private verdictAfter(count: number, judge: (module: Module) => CaseVerdict): CaseVerdict {
    try {
      return withModuleAfter(this.context, this.replay, count, judge);
    } catch (error) {
      if (!(error instanceof MLIRError)) throw error;
      return "unknown";
    }
  }

  /** `judge` finds that the result differs. Returns nothing if the input does too. */
  find(judge: (module: Module) => CaseVerdict): Culprit | undefined {
    const { steps } = this.replay;
    if (this.verdictAfter(0, judge) === "differs") return undefined;
    let agreeing = 0;
    let differing = steps.findLastIndex(changesIR) + 1;
    let open = steps.flatMap((step, at) => (changesIR(step) && !step.rolledBack ? [at + 1] : []));
    for (let trials = 0; trials < mostTrials; trials++) {
      open = open.filter((count) => count > agreeing && count < differing);
      const [count] = open.splice(open.length > longestScan ? open.length >> 1 : 0, 1);
      if (count === undefined) break;
      const verdict = this.verdictAfter(count, judge);
      if (verdict === "agrees") agreeing = count;
      if (verdict === "differs") differing = count;
    }
    const step = steps[differing - 1];
    if (!step) return undefined;
    const firstSuspect = steps.findIndex((one, at) => at >= agreeing && changesIR(one)) + 1;
    const { kind, name, pass, root, patternSpan } = step;
    const { file, line, column } = root.parsedAt ?? root;
    return {
      step: differing,
      firstSuspect,
      kind,
      name,
      ...(pass && kind !== "pass" && { pass }),
      ...(patternSpan && { patternSpan }),
      file,
      line,
      column,
    };
  }
}
