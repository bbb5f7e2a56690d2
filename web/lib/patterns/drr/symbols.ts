// The names that a rule binds, and where they stand in its text.

import { type At, groupOf, type OpRecord } from "../../tablegen/records.ts";
import { type Entity, type PDLWriter, RuleError } from "./pdl-writer.ts";

export interface BoundOp {
  record: OpRecord;
  op: Entity;
}

export class Symbols {
  private readonly bound = new Map<string, Entity[] | BoundOp>();

  constructor(private readonly writer: PDLWriter) {}

  has(name: string): boolean {
    return this.bound.has(name);
  }

  bind(name: string, meaning: Entity[] | BoundOp): void {
    if (name && name !== "_") this.bound.set(name.replace(/__\d+$/, ""), meaning);
  }

  /** `index` is that of a declared result. Without it, an op stands for all, or else for itself. */
  resultsOf({ record, op }: BoundOp, index?: number): Entity[] {
    if (record.results.length === 0) return [op];
    const isPlain =
      /^`%\d+`$/.test(op.code) && record.results.every(({ count }) => count === "one");
    const wanted = [...record.results.keys()].filter((at) => at === (index ?? at));
    if (wanted.length === 0) throw new RuleError(`'${record.name}' has no result ${index}`);
    return wanted.map((at) =>
      isPlain && this.writer.isRewriting
        ? this.writer.define(`pdl.result ${at} of ${this.writer.handleOf(op)}`, "value")
        : {
            kind: record.results[at]?.count === "many" ? "range<value>" : "value",
            code: groupOf(record, "results", at, op.code),
          },
    );
  }

  /** `$name__1` is one of several. */
  lookUp(written: string): Entity[] {
    const [, name = written, index] = /^(.*)__(\d+)$/.exec(written) ?? [];
    const meaning = this.bound.get(name);
    if (!meaning) throw new RuleError(`referencing unbound symbol '${written}'`);
    const position = index === undefined ? undefined : Number(index);
    if (!Array.isArray(meaning)) return this.resultsOf(meaning, position);
    return meaning.filter((_, at) => at === (position ?? at));
  }

  one(written: string): Entity {
    const [only, ...more] = this.lookUp(written);
    if (only && more.length === 0) return only;
    throw new RuleError(
      `'$${written}' does not stand for one value; choose one, as in '$${written}__0'`,
    );
  }
}

/** Records keep no places of their parts, so those are looked for in the text, from left to right. */
export class RuleText {
  private readonly start: number;
  private cursor: number;
  private marked = 0;
  private readonly end: number;

  constructor(
    private readonly text: string,
    private readonly rule: At,
  ) {
    const before = text.split("\n", rule[1] - 1);
    this.start = before.reduce((length, line) => length + line.length + 1, 0);
    this.cursor = this.start;
    const end = text.slice(this.start).search(/>\s*;/);
    this.end = end < 0 ? this.start : this.start + end;
  }

  /** Constraints are looked for before the results, but stand after them. */
  mark(): void {
    this.marked = this.cursor;
  }

  rewind(): void {
    this.cursor = this.marked;
  }

  /** The place of the next `(word`, `word` or `$word`; that of the rule if it is elsewhere. */
  find(word: string): At {
    const pattern = new RegExp(
      `\\(\\s*${word}\\b|${word.startsWith("$") ? "\\" : "\\b"}${word}\\b`,
    );
    const offset = /^\$?\w+$/.test(word)
      ? this.text.slice(this.cursor, this.end).search(pattern)
      : -1;
    if (offset < 0) return this.rule;
    const lines = this.text.slice(this.start, this.cursor + offset).split("\n");
    this.cursor += offset + word.length;
    return [
      this.rule[0],
      this.rule[1] + lines.length - 1,
      new TextEncoder().encode(lines.at(-1)).length + 1,
    ];
  }
}
