// What a run says of the user's dialects. A script can forge it, so all of it is users' text.

import * as v from "valibot";
import { count, oneOf, optional, text } from "./schemas.ts";

const entry = {
  name: text,
  /** What TableGen calls it. */
  record: text,
  summary: text,
  description: text,
  place: v.object({ file: text, line: count, column: count }),
};

const parts = v.array(
  v.object({ name: text, count: oneOf("one", "optional", "many"), constraint: text }),
);

export const ownDialect = v.object({
  ...entry,
  ops: v.array(
    v.object({
      ...entry,
      operands: parts,
      attributes: parts,
      results: parts,
      regions: parts,
      successors: parts,
      assemblyFormat: text,
      traits: v.array(text),
    }),
  ),
  kinds: v.array(v.object({ ...entry, assemblyFormat: text, parameters: parts })),
  enums: v.array(v.object({ ...entry, cases: v.array(text) })),
  missing: v.array(
    v.object({
      owner: oneOf("op", "type", "attr", "dialect"),
      name: text,
      hook: optional(text),
      what: text,
      declaredBy: text,
    }),
  ),
});

export type OwnDialect = v.InferOutput<typeof ownDialect>;

type Member = OwnDialect["ops"][number] & OwnDialect["kinds"][number] & OwnDialect["enums"][number];

/** An op, a type, an attribute or an enum. */
export type Declaration = Pick<Member, keyof typeof entry> & Partial<Member>;

export type DeclaredPart = Member["operands"][number];

const roles = {
  operands: "Operands",
  attributes: "Attributes",
  results: "Results",
  regions: "Regions",
  successors: "Successors",
  parameters: "Parameters",
};

export function partsOf(declaration: Declaration): { title: string; parts: DeclaredPart[] }[] {
  return Object.entries(roles)
    .map(([role, title]) => ({ title, parts: declaration[role as keyof typeof roles] ?? [] }))
    .filter(({ parts }) => parts.length > 0);
}

/** What IR can name: the ops, types and attributes. */
export function namedInIR(dialects: readonly OwnDialect[]): Declaration[] {
  return dialects.flatMap(({ ops, kinds }) => [...ops, ...kinds]);
}
