// The parser that a hook is lent. Its methods are named after upstream's.

import { describeValue, expectOptions, expectType, refusal } from "../../diagnostics/errors.ts";
import type { Attribute } from "../../ir/attribute.ts";
import type {
  DictionaryAttr,
  FloatAttr,
  IntegerAttr,
  StringAttr,
  TypeAttr,
} from "../../ir/builtin-attributes.ts";
import type { Context } from "../../ir/context.ts";
import type { DenseI64ArrayAttr } from "../../ir/dense-arrays.ts";
import type { Type, TypeLike } from "../../ir/type.ts";
import { type Lease, plainInteger } from "./lease.ts";

/** @internal The text has an error, which MLIR has been told of. It only ends the hook. */
export class ParseFailure extends Error {}

type ParsedKind = "operand" | "region" | "successor";

/** Something that has been read, and is not yet part of an op. Return it from the hook. */
export class Parsed<Kind extends ParsedKind> {
  /** @internal */
  constructor(
    readonly kind: Kind,
    private readonly token: number,
    private readonly lease: Lease,
  ) {}

  /** @internal */
  static tokenOf(thing: unknown, kind: ParsedKind, lease: Lease): number {
    if (thing instanceof Parsed && thing.kind === kind && thing.lease === lease) return thing.token;
    throw new TypeError(
      `expected a ${kind} that this parser has read, not ${describeValue(thing)}`,
    );
  }
}

export interface RegionArgument {
  name: Parsed<"operand">;
  type: TypeLike;
}

/** A method that does not find what it expects ends the parse, with an error at that token. */
export class AsmParser {
  /** @internal */
  constructor(
    readonly context: Context,
    protected readonly lease: Lease,
  ) {}

  protected checked(token: number): number | undefined {
    if (token < -1) throw new ParseFailure("the text has an error");
    return token < 0 ? undefined : token;
  }

  protected take(what: string, isOptional = false, type: TypeLike | null = null) {
    const implied = type === null ? null : this.context.texts.type(type);
    return this.checked(this.lease.core.labParserTake(what, isOptional, implied));
  }

  protected read<T extends Attribute>(what: string, isOptional = false, type?: TypeLike) {
    const token = this.take(what, isOptional, type);
    return token === undefined ? undefined : (this.lease.core.labParserGetAttribute(token) as T);
  }

  /** Ends the parse with an error at the next token. */
  emitError(message: string): never {
    this.lease.core.labParserFail(expectType(message, "string", "the message"));
    throw new ParseFailure(message);
  }

  private literal(text: string, isOptional: boolean): boolean {
    if (!/^(->|\.\.\.|[:,=<>{}()[\]?+*|]|[A-Za-z_][\w$.]*)$/.test(text)) {
      throw new RangeError(`${describeValue(text)} is no keyword, and no punctuation of MLIR's`);
    }
    return this.take(`\`${text}`, isOptional) !== undefined;
  }

  /** Each is a keyword, or punctuation such as ":" or "->". */
  parseLiteral(...literals: string[]): void {
    for (const text of literals) this.literal(text, false);
  }

  parseOptionalLiteral(literal: string): boolean {
    return this.literal(literal, true);
  }

  parseKeyword(): string {
    return this.read<StringAttr>("keyword")?.value as string;
  }

  parseOptionalKeyword(): string | undefined {
    return this.read<StringAttr>("keyword", true)?.value;
  }

  /** A bigint only if no number holds it. */
  parseInteger(): number | bigint {
    return plainInteger((this.read("integer") as IntegerAttr).value);
  }

  parseOptionalInteger(): number | bigint | undefined {
    const integer = this.read<IntegerAttr>("integer", true);
    return integer && plainInteger(integer.value);
  }

  parseFloat(): number {
    return this.read<FloatAttr>("float")?.value as number;
  }

  parseString(): string {
    return this.read<StringAttr>("string")?.value as string;
  }

  parseOptionalString(): string | undefined {
    return this.read<StringAttr>("string", true)?.value;
  }

  /** Reads `@name`. */
  parseSymbolName(): string {
    return this.read<StringAttr>("symbol")?.value as string;
  }

  parseType(): Type {
    return this.read<TypeAttr>("type")?.value as Type;
  }

  parseOptionalType(): Type | undefined {
    return this.read<TypeAttr>("type", true)?.value;
  }

  parseColonType(): Type {
    this.parseLiteral(":");
    return this.parseType();
  }

  /** With a `type`, the text does not give one. */
  parseAttribute(type?: TypeLike): Attribute {
    return this.read("attribute", false, type) as Attribute;
  }

  parseOptionalAttribute(type?: TypeLike): Attribute | undefined {
    return this.read("attribute", true, type);
  }

  parseOptionalAttrDict(options: { withKeyword?: boolean } = {}): Record<string, Attribute> {
    expectOptions(options, ["withKeyword"], "parseOptionalAttrDict");
    const what = options.withKeyword ? "dictionary keyword" : "dictionary";
    return Object.fromEntries(this.read(what) as DictionaryAttr);
  }

  /** Reads `2x?x3x`, as before an element type. */
  parseDimensionList(options: { withTrailingX?: boolean } = {}): number[] {
    expectOptions(options, ["withTrailingX"], "parseDimensionList");
    const what = options.withTrailingX === false ? "dimensions" : "dimensions x";
    return Array.from((this.read(what) as DenseI64ArrayAttr).values, Number);
  }

  /** Between `brackets`, the list may be empty. */
  parseCommaSeparatedList<T>(parseOne: () => T, brackets?: "()" | "[]" | "<>" | "{}"): T[] {
    const [opener, closer] = brackets ?? "";
    if (opener) this.parseLiteral(opener);
    if (closer && this.parseOptionalLiteral(closer)) return [];
    const items = [parseOne()];
    while (this.parseOptionalLiteral(",")) items.push(parseOne());
    if (closer) this.parseLiteral(closer);
    return items;
  }
}

export class OpAsmParser extends AsmParser {
  private part<Kind extends ParsedKind>(kind: Kind, token: number | undefined) {
    return token === undefined ? undefined : new Parsed(kind, token, this.lease);
  }

  parseOperand(): Parsed<"operand"> {
    return this.part("operand", this.take("operand")) as Parsed<"operand">;
  }

  parseOptionalOperand(): Parsed<"operand"> | undefined {
    return this.part("operand", this.take("operand", true));
  }

  /** Reads any number of operands, with commas between. */
  parseOperandList(): Parsed<"operand">[] {
    const first = this.parseOptionalOperand();
    if (!first || !this.parseOptionalLiteral(",")) return first ? [first] : [];
    return [first, ...this.parseCommaSeparatedList(() => this.parseOperand())];
  }

  /** Reads `%name: type`. For a name alone, take an operand. */
  parseArgument(): RegionArgument & { type: Type } {
    const token = this.take("argument") as number;
    const { value } = this.lease.core.labParserGetAttribute(token) as TypeAttr;
    return { name: new Parsed("operand", token, this.lease), type: value };
  }

  private region(args: readonly RegionArgument[], isOptional: boolean) {
    const names = args.map(({ name }) => Parsed.tokenOf(name, "operand", this.lease));
    const types = this.context.texts.types(args.map(({ type }) => type));
    const token = this.lease.core.labParserTakeRegion(isOptional, names, types);
    return this.part("region", this.checked(token));
  }

  parseRegion(args: readonly RegionArgument[] = []): Parsed<"region"> {
    return this.region(args, false) as Parsed<"region">;
  }

  parseOptionalRegion(args: readonly RegionArgument[] = []): Parsed<"region"> | undefined {
    return this.region(args, true);
  }

  parseSuccessor(): Parsed<"successor"> {
    return this.part("successor", this.take("successor")) as Parsed<"successor">;
  }

  private hasReadFunction = false;

  /** Reads all of an op that is written like `func.func`. Return its result. */
  parseFunctionOp(): Record<string, never> {
    if (this.hasReadFunction) throw refusal("invalid-op", "an op is one function at most");
    this.hasReadFunction = true;
    this.take("function");
    return {};
  }
}
