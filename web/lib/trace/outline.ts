// The numbered nodes of a trace, as docs/traces.md describes them.

import type { TextSplice, TraceEdit, TraceStart } from "./steps.ts";

export interface NodeFacts {
  name: string;
  /** For each operand, the op or the block argument that it comes from. */
  operands: number[];
  /** The blocks that an op branches to; for a block, the next in its region. */
  successors: number[];
}

function spliced(text: string, splices: TextSplice[]): string {
  let at = 0;
  const parts = splices.map(([kept, dropped, inserted]) => {
    const part = text.slice(at, at + kept) + inserted;
    at += kept + dropped;
    return part;
  });
  return parts.join("") + text.slice(at);
}

const numbersIn = (list = "") => (list ? list.split(" ").map(Number) : []);

/** The IR at one point of a trace. */
export class Outline {
  private readonly links = new Map<number, number>();
  private readonly texts = new Map<number, string>();
  /** Version 1 has none, and has the labels of all blocks in their op's text. */
  private readonly hasFacts: boolean;

  constructor({ version, edits }: TraceStart) {
    this.hasFacts = version > 1;
    this.apply(edits);
  }

  apply(edits: TraceEdit[]): void {
    for (const [node, link, text] of edits) {
      this.links.set(node, link);
      if (typeof text === "string") this.texts.set(node, text);
      else if (text) this.texts.set(node, spliced(this.texts.get(node) ?? "", text));
    }
  }

  linkOf(node: number): number {
    return this.links.get(node) ?? 0;
  }

  linesOf(node: number): string[] | undefined {
    return this.texts
      .get(node)
      ?.split("\n")
      .slice(this.hasFacts ? 1 : 0);
  }

  factsOf(node: number): NodeFacts {
    const text = this.hasFacts ? (this.texts.get(node) ?? "") : "";
    const [, operands, successors, name = ""] = /^([\d ]*);([\d ]*);([^\n]*)/.exec(text) ?? [];
    return { name, operands: numbersIn(operands), successors: numbersIn(successors) };
  }

  operationsIn(block: number): number[] {
    const ops = [];
    for (let op = this.linkOf(block); op; op = this.linkOf(op)) ops.push(op);
    return ops;
  }

  /** The blocks of a region, from its first. */
  blocksFrom(entry: number): number[] {
    const blocks = [];
    for (let block = entry; block; block = this.factsOf(block).successors[0] ?? 0) {
      blocks.push(block);
    }
    return blocks;
  }
}
