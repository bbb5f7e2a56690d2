import { expectArray } from "../diagnostics/errors.ts";
import { Attribute } from "./attribute.ts";
import type { Context } from "./context.ts";
import { asType, type Type, type TypeLike } from "./type.ts";

const mostTexts = 4096;

/** Remembers what texts such as "i32" parse to, as builders get the same few again and again. */
export class ParsedTexts {
  private readonly typeCache = new Map<string, Type>();
  private readonly attributeCache = new Map<string, Attribute>();

  constructor(private readonly context: Context) {}

  private remember<T>(cache: Map<string, T>, text: string, parsed: T): T {
    // What names an unregistered dialect means something else once that dialect is defined.
    if (/[!#]/.test(text) && this.context.allowUnregisteredDialects) return parsed;
    if (cache.size === mostTexts) cache.clear();
    cache.set(text, parsed);
    return parsed;
  }

  type(like: TypeLike): Type {
    if (typeof like !== "string") return asType(this.context, like);
    const { typeCache, context } = this;
    return typeCache.get(like) ?? this.remember(typeCache, like, asType(context, like));
  }

  types(likes: readonly TypeLike[]): Type[] {
    return [...expectArray(likes, "a list of types")].map((like) => this.type(like));
  }

  attribute(text: string): Attribute {
    const { attributeCache, context } = this;
    return (
      attributeCache.get(text) ??
      this.remember(attributeCache, text, Attribute.parse(context, text))
    );
  }
}
