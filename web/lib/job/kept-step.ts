import type { Context } from "../ir/context.ts";
import { coreOf } from "../ir/core-of.ts";
import { Module } from "../ir/module.ts";
import type { RawDecline } from "../trace/recording.ts";
import { TraceReplay } from "../trace/replay.ts";
import type { Trace } from "../trace/steps.ts";

interface TakenStep {
  text: string;
  /** Its ops count as parsed from the text. A step inside a pass has none. */
  module: Module | undefined;
  /** Those about the ops of this step, with their places in the text. */
  declines: RawDecline[];
}

/** The IR after one step of a trace that is yet to be taken. It need not be valid. */
export class KeptStep {
  constructor(
    private readonly ctx: Context,
    private readonly step: number,
  ) {
    coreOf(ctx).labTraceKeepStep(step);
  }

  take(trace: Trace, allDeclines: RawDecline[], fileName: string): TakenStep {
    const { ctx, step } = this;
    const replay = new TraceReplay(trace);
    const text = replay.irAt(step);
    const source = ctx.engine.sources.add(text, fileName, "step");
    const places = new Map<number, [line: number, column: number]>();
    for (const { kind, id, line } of replay.nodesAt(step)) {
      const beforeName = /^ *(%\S+ = )?/.exec(source.line(line) ?? "")?.[0] ?? "";
      if (kind === "operation") places.set(id, [line, beforeName.length + 1]);
    }
    const declines = allDeclines.flatMap((decline): RawDecline[] => {
      const place = places.get(decline.id);
      return place ? [{ ...decline, at: [fileName, ...place], until: null }] : [];
    });
    const adopt = () => coreOf(ctx).labTraceTakeKeptStep(fileName, [...places].flat(2));
    const isInPass = replay.steps[step - 1]?.pass !== undefined;
    return { text, declines, module: isInPass ? undefined : Module.adopt(ctx, [source], adopt) };
  }
}
