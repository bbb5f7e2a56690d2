// The C++ that speaks of an op's own operands, results and attributes.

import { camelCase } from "../../building/camel-case.ts";
import { quoted } from "../../expressions/cpp-syntax.ts";
import type { Variables } from "../../expressions/expressions.ts";
import { groupOf, type OpRecord, type TraitRecord } from "../../tablegen/records.ts";
import type { Description } from "./description.ts";
import type { Subject } from "./subject.ts";

const getterOf = (name: string) => camelCase(`get_${name}`);

/** Generated getters unwrap these. */
const plainClasses = /::(Integer|Float|String|Bool|Type|Dense\w+Array)Attr\s*$/;

function variablesOf(op: OpRecord): Variables {
  const variables: Record<string, string> = { this: "$1", getOperation: "$1" };
  const add = (name: string, code: string) => {
    if (name) Object.assign(variables, { [`$${name}`]: code, [getterOf(name)]: code });
  };
  for (const { name, cppClass = "" } of op.attributes) {
    const entry = `labEntry($1, ${quoted(name)})`;
    add(name, plainClasses.test(cppClass) ? `getValue(${entry})` : entry);
    variables[`${getterOf(name)}Attr`] = entry;
  }
  for (const role of ["operands", "results"] as const) {
    for (const [index, { name }] of op[role].entries()) add(name, groupOf(op, role, index, "$1"));
  }
  return variables;
}

/** One function then serves the verifier, the format and inference. */
export function transformed(subject: Subject, op: OpRecord, transformer: string): string {
  const name = op.traits.find((trait) => trait.transformer === transformer)?.summary;
  return subject.scope.orGap(transformer, name || transformer, "$_self");
}

function describePredicate(subject: Subject, op: OpRecord, trait: TraitRecord): Description {
  const { scope } = subject;
  const { record, summary = "", predicate = null, transformer, lhs, rhs } = trait;
  const variables = variablesOf(op);
  if (!transformer || scope.understands(transformer)) {
    return subject.constraint({ record, summary, predicate }, variables) as Description;
  }
  const expected = transformed(subject, op, transformer).replaceAll("$_self", `getType($${lhs})`);
  const code = `!$${lhs} || !$${rhs} || ${expected} == getType($${rhs})`;
  return { holds: subject.address(scope.compile(code, variables)), summary };
}

export function describePredicates(subject: Subject, op: OpRecord): Description[] {
  const predicates = op.traits.filter(({ predicate }) => predicate !== undefined);
  return predicates.map((trait) => describePredicate(subject, op, trait));
}

/** Undefined unless every result type follows from what is understood, or has a hook. */
export function describeInference(subject: Subject, op: OpRecord): number | undefined {
  const { inference } = op;
  if (!inference) return undefined;
  const sourceOf = (source: number): string => {
    const [kind, index = 0] = op.arguments[source] ?? [];
    if (kind === "operand") return `getType($0[${index}])`;
    if (kind) return `getType(labEntry($1, ${quoted(op.attributes[index]?.name ?? "")}))`;
    const { builder = "", constraint } = op.results[-1 - source] ?? {};
    return builder
      ? subject.scope.orGap(builder, nameOfBuilder(constraint), "")
      : typeOf(-1 - source);
  };
  const typeOf = (result: number): string => {
    const [source, transformer] = inference[result] as [number, string];
    return transformed(subject, op, transformer).replaceAll(
      "$_self",
      () => `(${sourceOf(source)})`,
    );
  };
  const types = subject.scope.compile(`{${inference.map((_, at) => typeOf(at)).join(", ")}}`);
  return subject.isWhole(types) ? types?.address : undefined;
}

export function nameOfBuilder(constraint: { record: string; summary: string } | undefined): string {
  return `the type ${constraint?.record || constraint?.summary}`;
}
