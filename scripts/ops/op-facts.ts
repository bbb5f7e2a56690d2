// The table of wasm/core/syntax/op_facts.h.

import { dialectsOf, type EngineName } from "./manifest.ts";
import { examplesOf } from "./op-examples.ts";
import { classNameOf, type OpModel, type Part, readDialect } from "./op-model.ts";
import { syntaxOf } from "./op-syntax.ts";

const isTerminator = ({ traits }: OpModel) => traits.includes("IsTerminator");

function parentClassesOf({ traits }: OpModel): string[] | undefined {
  return /HasParent<([^>]*)>/.exec(traits)?.[1]?.match(/\w+(?=,|$)/g) ?? undefined;
}

/** The ops that end the regions of `op`, among those of its dialect. */
function terminatorsOf(op: OpModel, dialect: OpModel[]): string[] {
  if (op.regions.length === 0 || op.traits.includes("NoTerminator")) return [];
  if (op.terminator) return [op.terminator];
  const terminators = dialect.filter(isTerminator);
  const own = terminators.filter((end) => parentClassesOf(end)?.includes(classNameOf(op.record)));
  const general = terminators.filter(
    (end) => !parentClassesOf(end) && end.traits.includes("ReturnLike"),
  );
  return (own.length > 0 ? own : general).map(({ name }) => name);
}

function arityOf(parts: Part[]): string {
  const least = parts.filter(({ count }) => count === "one").length;
  const isOpen = parts.some(({ count }) => count === "many" || count === "lists");
  return `{${least}, ${isOpen ? "ANY_NUMBER" : parts.length}}`;
}

function requiredAttributesOf({ inputs }: OpModel): string[] {
  const required = inputs.filter(({ role, count }) => role === "attribute" && count === "one");
  return required.map(({ odsName }) => odsName);
}

export function opFactsSource(engine: EngineName): string {
  const dialects = dialectsOf(engine).map(readDialect);
  const examples = examplesOf(dialects.flat());
  const rows = dialects.flatMap((dialect) =>
    dialect.map((op) => {
      const lists = [terminatorsOf(op, dialect), requiredAttributesOf(op)];
      const texts = [
        op.name,
        syntaxOf(op, examples.get(op)),
        ...lists.map((names) => names.join(" ")),
      ];
      const operands = op.inputs.filter(({ role }) => role === "operand");
      const arities = [operands, op.regions, op.successors].map(arityOf);
      // C reads `??)` as a trigraph.
      const literals = texts.map((text) => JSON.stringify(text).replaceAll("?", "\\?"));
      return `  {${[...literals, isTerminator(op), ...arities].join(", ")}},`;
    }),
  );
  return `#include "core/syntax/op_facts.h"

static const OpFacts table[] = {
${rows.join("\n")}
};
const OpFactsTable bundledOps = {table, sizeof table / sizeof *table};
`;
}
