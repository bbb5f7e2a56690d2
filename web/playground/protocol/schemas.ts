// The schemas' common parts, for data that nobody vouches for: a link, stored work, or what a
// script's worker sends.

import * as v from "valibot";

export const text = v.string("expected text");
export const flag = v.boolean("expected true or false");

export function between(least: number, most: number) {
  const message = `expected a whole number from ${least} to ${most}`;
  return v.message(v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most)), message);
}

export const count = between(0, Number.MAX_SAFE_INTEGER);

export function oneOf<const Choices extends readonly string[]>(...choices: Choices) {
  return v.picklist(choices, `expected one of ${choices.join(", ")}`);
}

/** Null and an absent field both become undefined, so that a copy has every field. */
export function optional<Schema extends v.GenericSchema>(schema: Schema) {
  return v.nullish(schema, () => undefined);
}

export const place = { file: text, line: count, column: count };
export const stretch = v.object({ ...place, endLine: count, endColumn: count });
export const span = optional(stretch);

function describeContainer({ expected }: v.BaseIssue<unknown>): string {
  if (expected === "Array") return "expected a list";
  return expected === "Object" ? "expected an object" : "expected a value";
}

/** Returns a copy of the value that has only what the schema names, or throws a TypeError. */
export function read<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
): v.InferOutput<Schema> {
  // A forged list can have billions of holes, each of which would be an issue.
  const result = v.safeParse(schema, value, { abortEarly: true, message: describeContainer });
  if (result.success) return result.output;
  const [{ path = [], message }] = result.issues;
  const fields = path.filter(({ type }) => type === "object").map(({ key }) => key);
  throw new TypeError([...fields, message].join(": "));
}
