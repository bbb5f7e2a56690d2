import { blaming, describeValue, expectType, refusal } from "../diagnostics/errors.ts";
import type { AffineMap } from "./affine-map.ts";
import { Attribute } from "./attribute.ts";
import { type AttributeCodec, any } from "./attribute-codecs.ts";
import type { Context } from "./context.ts";
import type { IntegerSet } from "./integer-set.ts";
import type { Type } from "./type.ts";
import type { Value } from "./value.ts";

/** Add a member, by declaration merging, for each type that an attribute builder of yours takes. */
// biome-ignore lint/suspicious/noEmptyInterface: users' declarations merge into it
export interface CustomAttributeValues {}

/** An attribute, or something for which an attribute builder is registered. */
export type AttributeObject = Attribute | CustomAttributeValues[keyof CustomAttributeValues];

/** A whole number becomes an `i64`, any other an `f64`; an object becomes a dictionary. */
export type AttributeLike =
  | AttributeObject
  | Type
  | AffineMap
  | IntegerSet
  | string
  | number
  | bigint
  | boolean
  | readonly AttributeLike[]
  | { readonly [name: string]: AttributeLike };

export type AttributeBuilder<Plain> = (value: Plain, context: Context) => Attribute;

export type AttributeBuilderKey<Plain> = string | (abstract new (...args: never[]) => Plain);

export class AttributeBuilders {
  private readonly registered = new Map<unknown, AttributeBuilder<unknown>>();

  constructor(private readonly context: Context) {}

  register(kind: AttributeBuilderKey<unknown>, builder: AttributeBuilder<unknown>): void {
    if (typeof kind !== "string" && typeof kind !== "function") {
      throw new TypeError(
        `the kind of an attribute builder is a name or a class, not ${describeValue(kind)}`,
      );
    }
    expectType(builder, "function", "an attribute builder");
    if (this.registered.has(kind)) {
      const name = typeof kind === "string" ? kind : kind.name;
      throw refusal(
        { code: "already-registered", data: { name } },
        `an attribute builder for '${name}' is already registered`,
      );
    }
    this.registered.set(kind, builder);
  }

  private find(value: unknown, codec: AttributeCodec, kind: string | undefined) {
    const { registered } = this;
    if (registered.size === 0) return undefined;
    let builder = registered.get(kind);
    let owner = typeof value === "object" && value && Object.getPrototypeOf(value);
    for (; owner && !builder; owner = Object.getPrototypeOf(owner)) {
      builder = registered.get(owner.constructor);
    }
    return builder ?? (codec === any ? registered.get(typeof value) : undefined);
  }

  /** Undefined stands for a unit attribute that is absent. */
  convert(
    value: unknown,
    codec: AttributeCodec,
    kind?: string,
    operands: readonly Value[] = [],
  ): Attribute | undefined {
    if (value instanceof Attribute) return value;
    const builder = this.find(value, codec, kind);
    if (!builder) return codec.build(this.context, value, operands);
    const built = builder(value, this.context);
    if (built instanceof Attribute) return built;
    throw new TypeError(
      `an attribute builder must return an Attribute, not ${describeValue(built)}`,
    );
  }

  buildPart(
    value: unknown,
    part: { name: string; count: string; kind: string; codec: AttributeCodec },
    op: string,
    operands: readonly Value[],
  ): Attribute | undefined {
    if (value === undefined && part.count === "optional") return undefined;
    const kind = value === undefined ? undefined : part.kind;
    return blaming(part.name, op, () => this.convert(value, part.codec, kind, operands));
  }

  /** For an attribute of which ODS says nothing. */
  buildAny(value: unknown, name: string, op: string): Attribute {
    return blaming(name, op, () => this.convert(value, any, "AnyAttr") as Attribute);
  }

  buildAll(values: Readonly<Record<string, unknown>>, op: string): Map<string, Attribute> {
    if (typeof values !== "object" || values === null || Symbol.iterator in values) {
      throw new TypeError(
        `'attributes' of ${op}: expected a plain object, not ${describeValue(values)}`,
      );
    }
    const given = Object.entries(values).filter(([, value]) => value !== undefined);
    return new Map(given.map(([name, value]) => [name, this.buildAny(value, name, op)]));
  }
}
