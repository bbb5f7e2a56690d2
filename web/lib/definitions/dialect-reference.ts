// What a page needs to document the user's ODS dialects, complete their names and offer stubs.

import type { Place } from "../diagnostics/diagnostic.ts";
import type { Context } from "../ir/context.ts";
import type { Documented, OpRecord, PartRecord } from "../tablegen/records.ts";
import type { OwnDialect } from "./ods/own-dialect.ts";
import type { Missing } from "./ods/subject.ts";
import { shortName } from "./ods/traits.ts";

export type { Missing as MissingHook };

export interface DeclaredEntry {
  /** A type or an attribute has its sigil. */
  name: string;
  /** What TableGen calls it, as DRR does. */
  record: string;
  summary: string;
  /** Markdown, as the file has it. */
  description: string;
  place: Place;
}

export interface DeclaredPart {
  name: string;
  count: "one" | "optional" | "many";
  /** What it must be, in words; for a parameter, its C++ type. */
  constraint: string;
}

export interface DeclaredOpEntry
  extends DeclaredEntry,
    Record<"operands" | "attributes" | "results" | "regions" | "successors", DeclaredPart[]> {
  assemblyFormat: string;
  traits: string[];
}

export interface DialectReference extends DeclaredEntry {
  ops: DeclaredOpEntry[];
  /** The types and attributes. */
  kinds: (DeclaredEntry & { assemblyFormat: string; parameters: DeclaredPart[] })[];
  enums: (DeclaredEntry & { cases: string[] })[];
  missing: Missing[];
}

function partsOf(op: OpRecord) {
  const part = ({ name, count, constraint }: PartRecord) => ({
    name,
    count,
    constraint: constraint.summary,
  });
  return {
    operands: op.operands.map(part),
    results: op.results.map(part),
    regions: op.regions.map(part),
    successors: op.successors.map(part),
    attributes: op.attributes.map(
      ({ name, isOptional, defaultValue, constraint }): DeclaredPart => ({
        name,
        count: isOptional || defaultValue ? "optional" : "one",
        constraint: constraint?.summary ?? "",
      }),
    ),
  };
}

function referenceOf(
  { engine }: Context,
  dialect: OwnDialect,
  record: Documented,
): DialectReference {
  const entry = (name: string, { record, summary, description, at }: Documented) => ({
    name,
    record,
    summary,
    description,
    place: engine.sources.place(at),
  });
  const enums = dialect.files.flatMap(({ name, included, records }) =>
    records.enums.filter(({ at: [file] }) => file === name || included.has(file)),
  );
  return {
    ...entry(dialect.name, record),
    ops: [...dialect.ops].map(([name, { record: op }]) => ({
      ...entry(name, op),
      ...partsOf(op),
      assemblyFormat: op.assemblyFormat,
      traits: op.traits.map((one) => one.summary || shortName(one).replace(/::Impl$/, "")),
    })),
    kinds: [...dialect.kinds].map(([name, { record: kind }]) => ({
      ...entry(name, kind),
      assemblyFormat: kind.assemblyFormat,
      parameters: kind.parameters.map(({ name, defaultValue, cppType }) => ({
        name,
        count: defaultValue ? "optional" : "one",
        constraint: cppType,
      })),
    })),
    enums: [...new Map(enums.map((one) => [one.record, one])).values()].map((one) => ({
      ...entry(one.cppType.replace(/.*::/, ""), one),
      cases: one.cases.map(({ text }) => text),
    })),
    missing: dialect.missing,
  };
}

export function describeDialects(context: Context): DialectReference[] {
  return [...context.ownDialects.all.values()].flatMap((dialect) =>
    dialect.record ? [referenceOf(context, dialect, dialect.record)] : [],
  );
}
