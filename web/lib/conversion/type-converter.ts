import { describeValue, expectArray, expectType, refusal } from "../diagnostics/errors.ts";
import { expectInstance } from "../engine/references.ts";
import { type Callback, wrongResult } from "../engine/trampoline.ts";
import { Builder } from "../ir/builder.ts";
import { FunctionType } from "../ir/builtin-types.ts";
import type { Context } from "../ir/context.ts";
import { coreOf } from "../ir/core-of.ts";
import type { Location } from "../ir/location.ts";
import { Operation } from "../ir/operation.ts";
import { Region } from "../ir/region.ts";
import { asType, Type, type TypeLike } from "../ir/type.ts";
import { asValue, asValues, type Value, type ValueLike } from "../ir/value.ts";
import { RunningConversion } from "./running.ts";

/**
 * Returns the type or the types that `type` becomes. Null leaves it to the conversions that were
 * added earlier, and false says that it has none.
 */
export type TypeConversion = (
  type: Type,
) => TypeLike | readonly TypeLike[] | false | null | undefined;

/** Builds a value of `type` from `inputs`. Null leaves it to those that were added earlier. */
export type Materialization = (
  builder: Builder,
  type: Type,
  inputs: readonly Value[],
  loc: Location,
) => ValueLike | null | undefined;

/** In the order of `MlirMaterializationKind`. */
const kinds = ["source", "target", "argument"] as const;
type Kind = (typeof kinds)[number];

const deepestConversion = 100;

/** Says what types become, and bridges between an old and a new type where both must remain. */
export class TypeConverter {
  /** The latest first. */
  private readonly conversions: TypeConversion[] = [];
  private readonly materializations: Record<Kind, Materialization[]> = {
    source: [],
    target: [],
    argument: [],
  };
  private readonly known = new Map<Type, readonly Type[] | null>();
  private readonly underWay = new Set<Type>();

  constructor(readonly context: Context) {
    coreOf(context);
  }

  /** @internal */
  static expect(converter: TypeConverter, context: Context): TypeConverter {
    if (!(converter instanceof TypeConverter)) {
      throw new TypeError(`expected a TypeConverter, not ${describeValue(converter)}`);
    }
    if (converter.context === context) return converter;
    throw refusal("other-context", "this TypeConverter belongs to another context");
  }

  /** @internal */
  get isEmpty(): boolean {
    return this.conversions.length === 0;
  }

  /** The latest is asked first. A type that stays needs a conversion too: `(type) => type`. */
  addConversion(conversion: TypeConversion): this {
    this.conversions.unshift(expectType(conversion, "function", "a type conversion"));
    this.known.clear();
    return this;
  }

  private addMaterialization(kind: Kind, materialization: Materialization): this {
    expectType(materialization, "function", "a materialization");
    this.materializations[kind].unshift(materialization);
    return this;
  }

  /** From a new type back to the old one, for a user that is not converted. */
  addSourceMaterialization(materialization: Materialization): this {
    return this.addMaterialization("source", materialization);
  }

  /** From an old type to the new one, for a pattern whose operand is not converted. */
  addTargetMaterialization(materialization: Materialization): this {
    return this.addMaterialization("target", materialization);
  }

  /** From the new arguments of a block back to the one that they replace. */
  addArgumentMaterialization(materialization: Materialization): this {
    return this.addMaterialization("argument", materialization);
  }

  private ask(type: Type): readonly Type[] | null {
    for (const conversion of this.conversions) {
      const answer = conversion(type);
      if (answer === false) return null;
      if (answer === null || answer === undefined) continue;
      const parts: readonly unknown[] = Array.isArray(answer) ? answer : [answer];
      return Array.from(parts, (part) => {
        if (typeof part !== "string" && !(part instanceof Type)) {
          throw wrongResult(part, "a Type, its text, an array of those, or null");
        }
        const converted = asType(this.context, part);
        if (converted.context === this.context) return converted;
        throw refusal("other-context", `the type ${converted} belongs to another context`);
      });
    }
    return null;
  }

  private lookUp(type: Type): readonly Type[] | null {
    let converted = this.known.get(type);
    if (converted === undefined) {
      if (this.underWay.has(type) || this.underWay.size === deepestConversion) {
        const [first] = this.underWay;
        throw refusal(
          "type-converter-failed",
          `the type converter loops: to convert ${first} it asks itself again and again; convert only the parts of a type`,
        );
      }
      this.underWay.add(type);
      try {
        converted = this.ask(type);
      } finally {
        this.underWay.delete(type);
      }
      this.known.set(type, converted);
    }
    return converted;
  }

  /** All that the types become, in order; null if one has no conversion. */
  convertTypes(types: readonly TypeLike[]): Type[] | null {
    const all: Type[] = [];
    for (const like of expectArray(types, "types")) {
      const type = asType(this.context, like);
      const converted = this.lookUp(type);
      if (!converted) {
        if (RunningConversion.in(this.context))
          this.context.core.labConversionNoteUnconvertible(type);
        return null;
      }
      all.push(...converted);
    }
    return all;
  }

  /** Null unless the type becomes exactly one. */
  convertType(type: TypeLike): Type | null {
    const converted = this.convertTypes([type]);
    return converted?.length === 1 ? (converted[0] as Type) : null;
  }

  /** Whether types stay as they are: of an op's operands and results, or of a region's arguments. */
  isLegal(subject: TypeLike | readonly TypeLike[] | Operation | Region): boolean {
    if (subject instanceof Operation) {
      return [...subject.operands, ...subject.results].every(({ type }) => this.isLegal(type));
    }
    if (subject instanceof Region) {
      return subject.blocks.every((block) =>
        block.arguments.every(({ type }) => this.isLegal(type)),
      );
    }
    if (Array.isArray(subject)) return subject.every((type) => this.isLegal(type));
    const type = asType(this.context, subject as TypeLike);
    return this.convertType(type) === type;
  }

  isSignatureLegal(type: TypeLike): boolean {
    const signature = expectInstance(asType(this.context, type), FunctionType, "a signature");
    return this.isLegal([...signature.inputs, ...signature.results]);
  }

  private materialize(
    kind: Kind,
    builder: Builder,
    like: TypeLike,
    inputs: readonly ValueLike[],
    loc: Location,
  ): Value | null {
    const type = asType(this.context, like);
    for (const materialization of this.materializations[kind]) {
      const answer = materialization(builder, type, asValues(inputs), loc);
      if (answer === null || answer === undefined) continue;
      let value: Value;
      try {
        value = asValue(answer);
      } catch {
        throw wrongResult(answer, "a Value, or null");
      }
      if (value.type === type) return value;
      throw refusal(
        "type-converter-failed",
        `the ${kind} materialization is asked for a value of type ${type}, and returns one of type ${value.type}`,
      );
    }
    return null;
  }

  materializeSourceConversion(
    builder: Builder,
    type: TypeLike,
    inputs: readonly ValueLike[],
    loc = builder.loc,
  ): Value | null {
    return this.materialize("source", builder, type, inputs, loc);
  }

  materializeTargetConversion(
    builder: Builder,
    type: TypeLike,
    inputs: readonly ValueLike[],
    loc = builder.loc,
  ): Value | null {
    return this.materialize("target", builder, type, inputs, loc);
  }

  /** @internal As wasm/core/conversion/converters.h calls it. */
  readonly callback: Callback = (args) => {
    const { core } = this.context;
    const [type, inputs] = args as [Type, Value[]?];
    if (!inputs) {
      const converted = this.convertTypes([type]);
      if (converted) core.labCallbackReturnTypes(converted);
      return converted !== null;
    }
    const next = core.labMaterializationGetNextOperation();
    const builder = next ? Builder.before(next) : Builder.atEnd(core.labMaterializationGetBlock());
    builder.loc = core.labMaterializationGetLocation();
    const kind = kinds[core.labMaterializationGetKind()] as Kind;
    const value = this.materialize(kind, builder, type, inputs, builder.loc);
    if (value) core.labCallbackReturnValues([value]);
    return value !== null;
  };
}
