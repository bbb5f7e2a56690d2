import { expectInteger } from "../diagnostics/errors.ts";
import type { Step, Trace, TraceEdit, TraceStart } from "./steps.ts";

/** The IR at one point of a trace. */
export interface TraceFrame {
  text: string;
  /** The lines of each op, by its id. They start at 1, and `last` is included. */
  lines: Map<number, { first: number; last: number }>;
}

/** In an op's text, a line with this, a block's node, and "-" to hide its terminator. */
const blockMarker = "\u0001";

/** Gives the IR at any step of a trace. Values keep their names from one step to the next. */
export class TraceReplay {
  readonly steps: readonly Step[];
  private readonly start: TraceStart;
  private links = new Map<number, number>();
  private texts = new Map<number, string>();
  /** How many steps the two maps reflect. */
  private applied = Number.POSITIVE_INFINITY;

  /** Takes the result of a job, a driver or a pipeline that ran with `trace`. */
  constructor({ steps, traceStart }: Trace) {
    if (!steps || !traceStart)
      throw new TypeError("this result has no trace; set the option 'trace'");
    if (traceStart.version !== 1) {
      throw new RangeError(
        `this trace has version ${traceStart.version}; upgrade mlir-lab to read it`,
      );
    }
    this.steps = steps;
    this.start = traceStart;
  }

  private apply(edits: TraceEdit[]): void {
    for (const [node, link, text] of edits) {
      this.links.set(node, link);
      if (text !== undefined) this.texts.set(node, text);
    }
  }

  private seek(count: number): void {
    expectInteger(count, 0, this.steps.length, "the number of steps");
    if (count < this.applied) {
      this.links = new Map();
      this.texts = new Map();
      this.apply(this.start.edits);
      this.applied = 0;
    }
    for (const step of this.steps.slice(this.applied, count)) this.apply(step.edits);
    this.applied = count;
  }

  private render(op: number, indent: string, output: string[], lines: TraceFrame["lines"]): void {
    const first = output.length + 1;
    for (const line of (this.texts.get(op) ?? "").split("\n")) {
      if (!line.startsWith(blockMarker)) {
        output.push(indent + line);
        continue;
      }
      const hidesLast = line.endsWith("-");
      for (let nested = this.links.get(Number.parseInt(line.slice(1), 10)); nested; ) {
        const next = this.links.get(nested);
        if (next || !hidesLast) this.render(nested, `${indent}  `, output, lines);
        nested = next;
      }
    }
    lines.set(op, { first, last: output.length });
  }

  /** The IR after the first `count` steps, and where each op stands in it. */
  frameAt(count: number): TraceFrame {
    this.seek(count);
    const output: string[] = [];
    const lines: TraceFrame["lines"] = new Map();
    this.render(this.start.root, "", output, lines);
    return { text: `${output.join("\n")}\n`, lines };
  }

  /** The IR after the first `count` steps; 0 gives the input. */
  irAt(count: number): string {
    return this.frameAt(count).text;
  }

  /** The text of one op after `count` steps, without the ops inside it. It outlasts the op. */
  textAt(count: number, id: number): string | undefined {
    this.seek(count);
    return this.texts
      .get(id)
      ?.split("\n")
      .map((line) => (line.startsWith(blockMarker) ? "  ..." : line))
      .join("\n");
  }
}
