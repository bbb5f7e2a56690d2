import { describeValue, expectType, refusal } from "../diagnostics/errors.ts";
import type { Context } from "../ir/context.ts";
import { Type, type TypeLike } from "../ir/type.ts";
import type { Value } from "../ir/value.ts";

/** What builders hand out: a value, or what a value builder has made of it. */
export type BuiltValue = Value | { readonly value: Value };

export type ValueBuilder = (value: Value) => BuiltValue;

/** A class of types, such as `FloatType`. */
export type TypeClass = abstract new (...args: never[]) => Type;

export type ValueBuilderKey = TypeLike | TypeClass | RegExp;

function isTypeClass(key: unknown): key is TypeClass {
  return key === Type || (typeof key === "function" && key.prototype instanceof Type);
}

/** A RegExp that does not say how it is anchored must match all of the text. */
function anchored({ source, flags }: RegExp): RegExp {
  const isAnchored = /^\^|(?<!\\)\$$/.test(source);
  return new RegExp(isAnchored ? source : `^(?:${source})$`, flags.replace(/[gy]/g, ""));
}

export class ValueBuilders {
  /** By type, by class, or by the text of a RegExp. */
  private readonly registered = new Map<unknown, ValueBuilder>();
  private readonly expressions: { expression: RegExp; builder: ValueBuilder }[] = [];
  private readonly chosen = new Map<Type, ValueBuilder | undefined>();

  constructor(private readonly context: Context) {}

  private identify(key: ValueBuilderKey): Type | TypeClass | string {
    if (key instanceof RegExp) return String(key);
    if (isTypeClass(key)) return key;
    if (typeof key === "string") return this.context.texts.type(key);
    if (!(key instanceof Type)) {
      const expected = "a Type, its text, a class of types or a RegExp";
      throw new TypeError(`the key of a value builder is ${expected}, not ${describeValue(key)}`);
    }
    if (key.context === this.context) return key;
    throw refusal("other-context", "this Type belongs to another context; make it in this one");
  }

  register(key: ValueBuilderKey, builder: ValueBuilder): void {
    const identity = this.identify(key);
    expectType(builder, "function", "a value builder");
    if (this.registered.has(identity)) {
      const name = isTypeClass(key) ? key.name : key;
      throw refusal(
        { code: "already-registered", data: { name: String(name) } },
        `a value builder for '${name}' is already registered`,
      );
    }
    this.registered.set(identity, builder);
    if (key instanceof RegExp) this.expressions.push({ expression: anchored(key), builder });
    this.chosen.clear();
  }

  private choose(type: Type): ValueBuilder | undefined {
    const text = type.toString();
    let builder =
      this.registered.get(type) ??
      this.expressions.find(({ expression }) => expression.test(text))?.builder;
    for (let owner = type.constructor; owner && !builder; owner = Object.getPrototypeOf(owner)) {
      builder = this.registered.get(owner);
    }
    return builder;
  }

  find(key: ValueBuilderKey): ValueBuilder | undefined {
    const identity = this.identify(key);
    if (!(identity instanceof Type)) return this.registered.get(identity);
    if (!this.chosen.has(identity)) this.chosen.set(identity, this.choose(identity));
    return this.chosen.get(identity);
  }

  wrap(value: Value): BuiltValue {
    const builder = this.registered.size > 0 && this.find(value.type);
    if (!builder) return value;
    const built = builder(value);
    if (built !== undefined && built !== null) return built;
    throw new TypeError(`the value builder for '${value.type}' returned ${built}`);
  }
}
