// From a tree of TableGen's predicates to one text.

import type { Predicate } from "../tablegen/records.ts";

/** May replace the text of a predicate that has a name. It gets that as a list of conjuncts. */
type Settle = (name: string, conjuncts: string[]) => string[];

export function conjunction(conjuncts: readonly string[]): string {
  return conjuncts.length === 0 ? "true" : conjuncts.map((one) => `(${one})`).join(" && ");
}

export function conjunctsOf(all: readonly Predicate[], index: number, settle: Settle): string[] {
  const predicate = all[index] as Predicate;
  const combine = (): string[] => {
    if (predicate.kind === undefined) return [predicate.code];
    const { kind, pattern = "", replacement = "", prefix = "", suffix = "" } = predicate;
    const children = predicate.children.map((child) => conjunctsOf(all, child, settle));
    const texts = children.map(conjunction);
    switch (kind) {
      case "PredCombinerAnd":
        return children.flat();
      case "PredCombinerOr":
        return [texts.map((text) => `(${text})`).join(" || ") || "false"];
      case "PredCombinerNot":
        return [`!(${texts[0]})`];
      case "PredCombinerSubstLeaves":
        return children.flat().map((text) => text.split(pattern).join(replacement));
      default:
        return [`${prefix}${texts[0]}${suffix}`];
    }
  };
  return predicate.name ? settle(predicate.name, combine()) : combine();
}
