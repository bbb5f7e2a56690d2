// What the two halves of a rule's translation share.

import type { NativeRecord, OpRecord, RuleNode } from "../../tablegen/records.ts";
import { type PDLWriter, RuleError } from "./pdl-writer.ts";
import type { RuleText, Symbols } from "./symbols.ts";

export interface RuleContext {
  writer: PDLWriter;
  symbols: Symbols;
  text: RuleText;
  /** By the name of their records. */
  ops: ReadonlyMap<string, OpRecord>;
  infersResultTypes(op: OpRecord): boolean;
}

/** A script gives one that has no name of its own by that of the function which it calls. */
export function nameOfNative({ record, code }: NativeRecord): string {
  return record || /^\s*(?:\w*::)*(\w+)\([^()]*\)\s*$/.exec(code)?.[1] || code.trim();
}

export function expectSense({ stray }: RuleNode): void {
  if (stray) throw new RuleError(`'${stray}' is no constraint, attribute or NativeCodeCall`);
}
