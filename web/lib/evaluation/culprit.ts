// Finds the step of a trace after which a counterexample first shows.

import { MLIRError } from "../diagnostics/errors.ts";
import type { Context } from "../ir/context.ts";
import { Module } from "../ir/module.ts";
import { TraceReplay } from "../trace/replay.ts";
import type { Trace } from "../trace/steps.ts";
import type { Culprit } from "./verdicts.ts";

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
    const { context } = this;
    let module: Module | undefined;
    try {
      module = Module.parse(context, this.replay.irAt(count), { fileName: `<step ${count}>` });
      return judge(module);
    } catch (error) {
      if (!(error instanceof MLIRError)) throw error;
      return "unknown";
    } finally {
      if (!context.isDisposed) module?.dispose();
    }
  }

  /** `judge` finds that the result differs. Returns nothing if the input does too. */
  find(judge: (module: Module) => CaseVerdict): Culprit | undefined {
    const { steps } = this.replay;
    if (this.verdictAfter(0, judge) === "differs") return undefined;
    let agreeing = 0;
    let differing = steps.findLastIndex(({ edits }) => edits.length > 0) + 1;
    let open = steps.flatMap(({ edits, rolledBack }, at) =>
      edits.length > 0 && !rolledBack ? [at + 1] : [],
    );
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
    const firstSuspect = steps.findIndex(({ edits }, at) => at >= agreeing && edits.length > 0) + 1;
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
