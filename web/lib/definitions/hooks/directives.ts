// The `custom` directives of a format. A hook that parses a whole op, type or attribute is one too,
// with all there is as its arguments.

import { expectArray, expectOptions } from "../../diagnostics/errors.ts";
import { wrongResult } from "../../engine/trampoline.ts";
import type { Attribute } from "../../ir/attribute.ts";
import type { TypeAttr } from "../../ir/builtin-attributes.ts";
import type { Context } from "../../ir/context.ts";
import type { DynamicAttr, DynamicType } from "../../ir/dynamic.ts";
import type { Operation } from "../../ir/operation.ts";
import type { TypeLike } from "../../ir/type.ts";
import type { Value } from "../../ir/value.ts";
import type { FormatElement, OpRecord, PartRecord } from "../../tablegen/records.ts";
import { type Adapter, type AnyHook, describeHook, expectNothing } from "./adapters.ts";
import type { Lease } from "./lease.ts";
import { AsmParser, OpAsmParser, Parsed, ParseFailure } from "./parser.ts";
import { AsmPrinter, OpAsmPrinter } from "./printer.ts";
import type { ParsedOp } from "./types.ts";

/** How a parameter or an attribute goes between a hook and the core. */
export interface FieldCodec {
  name: string;
  store(value: unknown): Attribute;
  load(stored: Attribute): unknown;
}

/** What the format belongs to. */
export interface Owner {
  context: Context;
  op?: OpRecord;
  fields: readonly FieldCodec[];
  /** Each group of the op's operands or results, as its accessor gives it. */
  groupOf?(op: Operation, element: FormatElement): unknown;
}

export interface Directive {
  parse: AnyHook;
  print: AnyHook;
}

const isAbsent = (value: unknown) => value === undefined || value === null;
const inner = ({ children }: FormatElement) => children?.[0] as FormatElement;

function partOf({ op }: Owner, { kind, index = -1 }: FormatElement) {
  const parts = op?.[`${kind as "operand" | "result" | "region" | "successor"}s`];
  return parts?.[index] as (PartRecord & { sizesAttribute?: string }) | undefined;
}

function fieldOf({ fields }: Owner, { text }: FormatElement): FieldCodec {
  return fields.find(({ name }) => name === text) as FieldCodec;
}

/** What a hook gave for a group, as the lists that the core takes one by one. */
function listsIn(owner: Owner, element: FormatElement, given: unknown): (readonly unknown[])[] {
  const part = partOf(owner, element);
  if (part?.count === "one") return [[given]];
  if (isAbsent(given)) return part?.sizesAttribute ? [] : [[]];
  if (part?.count === "optional") return [[given]];
  const list = expectArray(given as unknown[][], `what is given for ${part?.name ?? element.kind}`);
  return part?.sizesAttribute ? list.map((one) => expectArray(one, "each list")) : [list];
}

function give(
  owner: Owner,
  lease: Lease,
  element: FormatElement,
  position: number,
  given: unknown,
) {
  const { context } = owner;
  const { kind } = element;
  if (kind === "attribute" || kind === "parameter") {
    const field = fieldOf(owner, element);
    if (!isAbsent(given)) lease.core.labParserGiveAttribute(field.name, field.store(given));
  } else if (kind === "attr-dict" || kind === "prop-dict") {
    const all = context.attributeBuilders.buildAll((given ?? {}) as never, owner.op?.name ?? "");
    for (const [name, attribute] of all) lease.core.labParserGiveAttribute(name, attribute);
  } else if (kind === "type") {
    const types = context.texts.types(listsIn(owner, inner(element), given).flat() as TypeLike[]);
    lease.core.labParserGiveTypes(position, types);
  } else {
    const tokenOf = (one: unknown) =>
      kind === "region" && isAbsent(one)
        ? lease.core.labParserMakeRegion(false)
        : Parsed.tokenOf(one, kind as "operand", lease);
    for (const list of listsIn(owner, element, given)) {
      lease.core.labParserGiveTokens(position, list.map(tokenOf));
    }
  }
}

function known(owner: Owner, lease: Lease, element: FormatElement, position: number): unknown {
  if (element.kind === "code") return element.text;
  const target = inner(element);
  const all = lease.core.labParserGetBound(position).map((token) => {
    if (target.kind === "operand") return new Parsed("operand", token, lease);
    const stored = lease.core.labParserGetAttribute(token);
    return target.kind === "type"
      ? (stored as TypeAttr).value
      : fieldOf(owner, target).load(stored);
  });
  const isField = target.kind === "attribute" || target.kind === "parameter";
  const count = partOf(owner, target.kind === "type" ? inner(target) : target)?.count ?? "many";
  return isField || count !== "many" ? all[0] : all;
}

function parsing(owner: Owner, work: (parser: OpAsmParser, lease: Lease) => boolean): Adapter {
  return (_, lease) => {
    try {
      const Parser = owner.op ? OpAsmParser : AsmParser;
      return work(new Parser(owner.context, lease) as OpAsmParser, lease);
    } catch (error) {
      if (error instanceof ParseFailure) return false;
      throw error;
    }
  };
}

function printerFor({ op, context }: Owner, lease: Lease) {
  return op ? new OpAsmPrinter(context, lease) : new AsmPrinter(context, lease);
}

type Subject = Operation | DynamicType | DynamicAttr;

function shown(owner: Owner, subject: Subject, element: FormatElement): unknown {
  const op = subject as Operation;
  switch (element.kind) {
    case "code":
      return element.text;
    case "ref":
      return shown(owner, subject, inner(element));
    case "parameter": {
      const index = owner.fields.indexOf(fieldOf(owner, element));
      return owner.fields[index]?.load((subject as DynamicType).parameters[index] as Attribute);
    }
    case "attribute":
      return op.attributes.get(element.text ?? "");
    case "attr-dict":
    case "prop-dict":
      return op.attributes;
    case "type": {
      const typeOf = (values: unknown): unknown =>
        Array.isArray(values) ? values.map(typeOf) : (values as Value | undefined)?.type;
      return typeOf(owner.groupOf?.(op, inner(element)));
    }
    default:
      return owner.groupOf?.(op, element);
  }
}

export function describeDirective(owner: Owner, element: FormatElement, hooks: Directive) {
  const { context, op } = owner;
  const args = [...(element.children ?? []).entries()];
  const isKnown = ({ kind }: FormatElement) => kind === "ref" || kind === "code";
  const bound = args.filter(([, one]) => !isKnown(one));
  const parse = parsing(owner, (parser, lease) => {
    const given = args.filter(([, one]) => isKnown(one));
    const parsed = hooks.parse(parser, ...given.map(([at, one]) => known(owner, lease, one, at)));
    if (isAbsent(parsed)) return bound.length === 0;
    if (!Array.isArray(parsed) || parsed.length !== bound.length) {
      throw wrongResult(parsed, `an array of ${bound.length}, one for each argument that it reads`);
    }
    for (const [index, [at, one]] of bound.entries()) give(owner, lease, one, at, parsed[index]);
    return true;
  });
  const print: Adapter<[Subject]> = ([subject], lease) => {
    const values = args.map(([, one]) => shown(owner, subject, one));
    return expectNothing(
      hooks.print(printerFor(owner, lease), ...(op ? [subject] : []), ...values),
    );
  };
  return {
    parse: describeHook(context, `the parse hook of custom<${element.text}>`, parse),
    print: describeHook(context, `the print hook of custom<${element.text}>`, print),
  };
}

const all = (kind: FormatElement["kind"]): FormatElement => ({ kind, index: -1 });

const partsOfOp: Record<keyof ParsedOp, FormatElement> = {
  operands: all("operand"),
  operandTypes: { kind: "type", children: [all("operand")] },
  results: { kind: "type", children: [all("result")] },
  attributes: { kind: "attr-dict" },
  regions: all("region"),
  successors: all("successor"),
};

/** The arguments of the directive that stands for a whole op. */
export const argumentsOfWholeOp = Object.values(partsOfOp);

function giveOp(owner: Owner, lease: Lease, parsed: unknown): void {
  const names = Object.keys(partsOfOp);
  if (typeof parsed !== "object" || !parsed || Array.isArray(parsed) || parsed instanceof Promise) {
    throw wrongResult(parsed, `an object with some of ${names.join(", ")}`);
  }
  expectOptions(parsed, names, "what a parse hook returns");
  for (const [position, [name, element]] of Object.entries(partsOfOp).entries()) {
    give(owner, lease, element, position, Reflect.get(parsed, name));
  }
}

function giveParameters(
  { fields, context }: Owner,
  lease: Lease,
  parsed: unknown,
  isOpen: boolean,
) {
  if (!Array.isArray(parsed) || (!isOpen && parsed.length !== fields.length)) {
    const names = fields.map(({ name }) => name).join(", ");
    throw wrongResult(parsed, `an array of the parameters${isOpen ? "" : `: ${names}`}`);
  }
  for (const [index, value] of parsed.entries()) {
    const field = fields[index];
    if (field && isAbsent(value)) continue;
    const stored =
      field?.store(value) ?? context.attributeBuilders.buildAny(value, `${index}`, "it");
    lease.core.labParserGiveAttribute(field?.name ?? String(index), stored);
  }
}

/** `isOpen` if no definition says how many parameters there are. */
export function describeWhole(owner: Owner, name: string, hooks: Directive, isOpen = false) {
  const parse = parsing(owner, (parser, lease) => {
    const parsed = hooks.parse(parser);
    if (owner.op) giveOp(owner, lease, parsed);
    else giveParameters(owner, lease, parsed, isOpen);
    return true;
  });
  const print: Adapter<[Subject]> = ([subject], lease) =>
    expectNothing(hooks.print(subject, printerFor(owner, lease)));
  return {
    parse: describeHook(owner.context, `the parse hook of '${name}'`, parse),
    print: describeHook(owner.context, `the print hook of '${name}'`, print),
  };
}
