import type { Outline } from "./outline.ts";

/** An op or a block argument. Its `id` stays the same in every step. */
export interface FrameNode {
  id: number;
  kind: "operation" | "argument";
  /** Such as "arith.addi" or "%arg0". */
  name: string;
  /** In the frame's text. A terminator that the custom syntax hides has the line of its parent. */
  line: number;
  /** For each operand, the id of the op or the block argument that it comes from. */
  operands: number[];
}

/** The IR at one point of a trace. */
export interface TraceFrame {
  text: string;
  /** The lines of each op, by its id. They start at 1, and `last` is included. */
  lines: Map<number, { first: number; last: number }>;
}

/** In an op's text, a line with this, the first block of a region, and "-" to hide its terminator. */
const regionMarker = "\u0001";

/** The comment that MLIR prints behind a block's label. */
function describePredecessors(names: string[] = []): string {
  if (names.length === 0) return "no predecessors";
  return `${names.length === 1 ? "pred" : `${names.length} preds`}: ${names.join(", ")}`;
}

/** Puts an outline together as text. */
export class FramePrinter {
  readonly output: string[] = [];
  readonly lines: TraceFrame["lines"] = new Map();
  /** The line of every op and block, hidden ones too, in the order of the text. */
  private readonly opStarts = new Map<number, number>();
  private readonly blockStarts = new Map<number, number>();

  constructor(
    private readonly outline: Outline,
    private readonly showsInsides: boolean,
  ) {}

  private predecessorsAmong(blocks: number[]): Map<number, string[]> {
    const { outline } = this;
    const predecessors = new Map(blocks.map((block): [number, string[]] => [block, []]));
    for (const block of blocks.length > 1 ? blocks : []) {
      for (const op of outline.operationsIn(block)) {
        for (const target of outline.factsOf(op).successors) {
          predecessors.get(target)?.push(outline.factsOf(block).name);
        }
      }
    }
    return predecessors;
  }

  private printRegion(marker: string, indent: string, ownerLine: number): void {
    const { outline, output } = this;
    const blocks = outline.blocksFrom(Number.parseInt(marker.slice(1), 10));
    const predecessors = this.predecessorsAmong(blocks);
    blocks.forEach((block, index) => {
      if (index > 0) {
        const comment = describePredecessors(predecessors.get(block));
        output.push(`${indent}${outline.linesOf(block)?.[0]}  // ${comment}`);
      }
      this.blockStarts.set(block, output.length);
      if (!this.showsInsides) {
        output.push("  ...");
        return;
      }
      const ops = outline.operationsIn(block);
      const hidden = index === 0 && marker.endsWith("-") ? ops.pop() : undefined;
      for (const op of ops) this.print(op, `${indent}  `);
      if (hidden) this.opStarts.set(hidden, ownerLine);
    });
  }

  print(op: number, indent = ""): this {
    const first = this.output.length + 1;
    this.opStarts.set(op, first);
    for (const line of this.outline.linesOf(op) ?? []) {
      if (line.startsWith(regionMarker)) this.printRegion(line, indent, first);
      else this.output.push(indent + line);
    }
    this.lines.set(op, { first, last: this.output.length });
    return this;
  }

  /** The ops that were printed, then the block arguments that they use. */
  nodes(): FrameNode[] {
    const { outline } = this;
    const ops = Array.from(this.opStarts, ([id, line]): FrameNode => {
      const { name, operands } = outline.factsOf(id);
      return { id, kind: "operation", name, line, operands };
    });
    const used = new Set(ops.flatMap(({ operands }) => operands));
    const blockArguments = [...used].flatMap((id): FrameNode[] => {
      const line = this.blockStarts.get(outline.linkOf(id));
      const { name } = outline.factsOf(id);
      return line ? [{ id, kind: "argument", name, line, operands: [] }] : [];
    });
    return [...ops, ...blockArguments];
  }
}
