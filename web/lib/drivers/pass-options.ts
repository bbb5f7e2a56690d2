// The options of passes: how a JavaScript pass declares and gets them, and how values become text.

import {
  blaming,
  describeValue,
  expectArray,
  expectInteger,
  expectOptions,
  expectType,
} from "../diagnostics/errors.ts";
import type { Attribute } from "../ir/attribute.ts";
import {
  ArrayAttr,
  BoolAttr,
  DictionaryAttr,
  FloatAttr,
  IntegerAttr,
  StringAttr,
} from "../ir/builtin-attributes.ts";
import type { Context } from "../ir/context.ts";
import { DenseI32ArrayAttr } from "../ir/dense-arrays.ts";

interface PassOptionTypes {
  boolean: boolean;
  integer: number;
  number: number;
  string: string;
  "integer[]": readonly number[];
  "string[]": readonly string[];
}

type TypeName = keyof PassOptionTypes;

export type PassOptionValue = PassOptionTypes[TypeName];

/** By the option's name. An integer has 32 bits. The default's default is false, zero or empty. */
export type PassOptionDeclarations = Readonly<
  Record<string, { [Name in TypeName]: { type: Name; default?: PassOptionTypes[Name] } }[TypeName]>
>;

export type PassOptionValues<Declared extends PassOptionDeclarations = PassOptionDeclarations> = {
  readonly [Name in keyof Declared]: PassOptionTypes[Declared[Name]["type"]];
};

const optionName = /^[A-Za-z_][\w-]*$/;

const expectI32 = (value: number) => expectInteger(value, -(2 ** 31), 2 ** 31 - 1, "the default");
const stringAttr = (context: Context, value: string) =>
  StringAttr.get(context, expectType(value, "string", "the default"));

/** The core tells an option's type by the kind of its default. */
const defaultMakers: {
  [Name in TypeName]: (context: Context, value?: PassOptionTypes[Name]) => Attribute;
} = {
  boolean: (context, value = false) =>
    BoolAttr.get(context, expectType(value, "boolean", "the default")),
  integer: ({ texts }, value = 0) => IntegerAttr.get(texts.type("i32"), expectI32(value)),
  number: (context, value = 0) => FloatAttr.getF64(context, value),
  string: (context, value = "") => stringAttr(context, value),
  "integer[]": (context, value = []) =>
    DenseI32ArrayAttr.get(context, Array.from(expectArray(value, "the default"), expectI32)),
  "string[]": (context, value = []) =>
    ArrayAttr.get(
      context,
      Array.from(expectArray(value, "the default"), (each) => stringAttr(context, each)),
    ),
};

function entriesOf<T>(options: Readonly<Record<string, T>>, pass: string): [string, T][] {
  expectOptions(options, Object.keys(options ?? {}), `pass '${pass}'`);
  const wrong = Object.keys(options).find((name) => !optionName.test(name));
  if (wrong === undefined) return Object.entries(options);
  throw new RangeError(`'${wrong}' cannot stand in a pipeline; name the option like "max-depth"`);
}

/** @internal */
export function declareOptions(
  context: Context,
  pass: string,
  declarations: PassOptionDeclarations = {},
): DictionaryAttr {
  const defaults = entriesOf(declarations, pass).map(([name, declared]) =>
    blaming(name, `pass '${pass}'`, () => {
      expectOptions(declared, ["type", "default"], "its declaration");
      if (Object.hasOwn(defaultMakers, declared.type))
        return [name, defaultMakers[declared.type](context, declared.default as never)] as const;
      const types = Object.keys(defaultMakers).map((type) => `"${type}"`);
      throw new TypeError(
        `the type must be one of ${types.join(", ")}, not ${describeValue(declared.type)}`,
      );
    }),
  );
  return DictionaryAttr.get(context, defaults);
}

function readOption(value: Attribute): PassOptionValue {
  if (value instanceof IntegerAttr) return Number(value.value);
  if (value instanceof DenseI32ArrayAttr) return Array.from(value.values, Number);
  if (value instanceof ArrayAttr) return value.elements.map((each) => (each as StringAttr).value);
  return (value as BoolAttr | FloatAttr | StringAttr).value;
}

/** @internal */
export function readOptions(values: DictionaryAttr): PassOptionValues {
  return Object.fromEntries([...values].map(([name, value]) => [name, readOption(value)]));
}

/** A pipeline's text has no escapes. Its quotes keep inner spaces, but not in a list. */
function spell(value: unknown, isInList: boolean): string {
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  if (typeof value !== "string") {
    throw new TypeError(
      `expected a boolean, a number, a string or an array of them, not ${describeValue(value)}`,
    );
  }
  if ((isInList ? /^[^\s{}'",]+$/ : /^[^\s{}'"]*$/).test(value)) return value;
  const quote = value.includes('"') ? "'" : '"';
  const canBeQuoted =
    value === value.trim() && !/[{}]|[^\S ]/.test(value) && !value.includes(quote);
  if (canBeQuoted && !isInList) return quote + value + quote;
  throw new RangeError(`${describeValue(value)} cannot be written in a pipeline`);
}

/** @internal The text of one pass with these values, as in "unroll{factor=4}". */
export function spellPass(pass: string, values: Partial<PassOptionValues>): string {
  const given = entriesOf(values, pass).filter(([, value]) => value !== undefined);
  if (given.length === 0) return pass;
  if (/[(){},]/.test(pass)) {
    throw new RangeError(`options can be given only with the name of one pass, not with '${pass}'`);
  }
  const texts = given.map(([name, value]) =>
    blaming(name, `pass '${pass}'`, () => {
      const isList = Array.isArray(value);
      // MLIR 19 reads no text as a list of one empty element.
      if (isList && value.length === 0)
        throw new RangeError("an empty list cannot be written in a pipeline; leave the option out");
      return `${name}=${(isList ? value : [value]).map((each) => spell(each, isList)).join()}`;
    }),
  );
  return `${pass}{${texts.join(" ")}}`;
}
