import { expectInteger } from "../diagnostics/errors.ts";
import { type FrameNode, FramePrinter, type TraceFrame } from "./frames.ts";
import { Outline } from "./outline.ts";
import type { Step, Trace, TraceStart } from "./steps.ts";

const knownVersions = [1, 2];

/** Gives the IR at any step of a trace. Values keep their names from one step to the next. */
export class TraceReplay {
  readonly steps: readonly Step[];
  private readonly start: TraceStart;
  private outline: Outline | undefined;
  /** How many steps the outline reflects. */
  private applied = 0;

  /** Takes the result of a job, a driver or a pipeline that ran with `trace`. */
  constructor({ steps, traceStart }: Trace) {
    if (!steps || !traceStart)
      throw new TypeError("this result has no trace; set the option 'trace'");
    if (!knownVersions.includes(traceStart.version) || !Array.isArray(traceStart.edits)) {
      throw new RangeError(
        `this trace, of version ${traceStart.version}, has an unknown form; upgrade mlir-lab to read it`,
      );
    }
    this.steps = steps;
    this.start = traceStart;
  }

  private seek(count: number): Outline {
    expectInteger(count, 0, this.steps.length, "the number of steps");
    if (!this.outline || count < this.applied) {
      this.outline = new Outline(this.start);
      this.applied = 0;
    }
    for (const step of this.steps.slice(this.applied, count)) this.outline.apply(step.edits);
    this.applied = count;
    return this.outline;
  }

  private print(count: number): FramePrinter {
    return new FramePrinter(this.seek(count), true).print(this.start.root);
  }

  /** The IR after the first `count` steps, and where each op stands in it. */
  frameAt(count: number): TraceFrame {
    const { output, lines } = this.print(count);
    return { text: `${output.join("\n")}\n`, lines };
  }

  /** The IR after the first `count` steps; 0 gives the input. */
  irAt(count: number): string {
    return this.frameAt(count).text;
  }

  /** The use-def graph after `count` steps: the ops in their order, then the arguments in use. */
  nodesAt(count: number): FrameNode[] {
    if (this.start.version === 1) {
      throw new RangeError(
        "a trace of version 1 does not hold the uses of values; record it again",
      );
    }
    return this.print(count).nodes();
  }

  /** The text of one op after `count` steps, without the ops inside it. It outlasts the op. */
  textAt(count: number, id: number): string | undefined {
    const { output } = new FramePrinter(this.seek(count), false).print(id);
    return output.length > 0 ? output.join("\n") : undefined;
  }
}
