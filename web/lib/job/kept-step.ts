import type { Context } from "../ir/context.ts";
import { coreOf } from "../ir/core-of.ts";
import { Module } from "../ir/module.ts";
import { TraceReplay } from "../trace/replay.ts";
import type { Trace } from "../trace/steps.ts";

/** The IR after one step of a trace that is yet to be taken. It need not be valid. */
export class KeptStep {
  constructor(
    private readonly ctx: Context,
    private readonly step: number,
  ) {
    coreOf(ctx).labTraceKeepStep(step);
  }

  /** The step's text, and a module whose ops count as parsed from it. */
  take(trace: Trace, fileName: string): { text: string; module: Module } {
    const { ctx, step } = this;
    const replay = new TraceReplay(trace);
    const text = replay.irAt(step);
    const source = ctx.engine.sources.add(text, fileName, "step");
    const places = replay.nodesAt(step).flatMap(({ kind, id, line }) => {
      const beforeName = /^ *(%\S+ = )?/.exec(source.line(line) ?? "")?.[0] ?? "";
      return kind === "operation" ? [id, line, beforeName.length + 1] : [];
    });
    const module = Module.adopt(ctx, [source], () =>
      coreOf(ctx).labTraceTakeKeptStep(fileName, places),
    );
    return { text, module };
  }
}
