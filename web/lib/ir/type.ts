import { describeValue } from "../diagnostics/errors.ts";
import { type ClassOf, expectInstance, Kind, Reference } from "../engine/references.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";
import { replacementPairs, type TypeReplacement } from "./type-replacement.ts";

/** A type, or its text, such as "i32". */
export type TypeLike = Type | string;

/** A type. Types come back as their concrete class where there is one. */
export class Type extends Reference {
  /** @internal */
  get referenceKind(): Kind {
    return Kind.Type;
  }

  /** Called on a subclass, this also checks that the text gives that class. */
  static parse<T extends Type>(this: ClassOf<T>, context: Context, text: string): T {
    // biome-ignore lint/complexity/noThisInStatic: the class on which it is called is what counts
    return expectInstance(coreOf(context).labTypeParse(text), this, "the parsed type");
  }

  /** The name under which its kind is registered, such as "builtin.integer". */
  get kindName(): string {
    return this.core.mlirTypeGetKindName(this);
  }

  /** The type that `op.replaceTypes` would put in place of this one. */
  replaceTypes(replacement: TypeReplacement): Type {
    const { context, core } = this;
    const pairs = replacementPairs(context, replacement, () => core.labTypeListTypes(this));
    return core.labTypeReplaceTypes(this, pairs);
  }

  toString(): string {
    return this.core.labTypePrint(this);
  }
}

/** @internal */
export function asType(context: Context, like: TypeLike): Type {
  if (typeof like === "string") return Type.parse(context, like);
  if (like instanceof Type) return like;
  throw new TypeError(`expected a Type or its text, not ${describeValue(like)}`);
}

/** @internal */
export function asTypes(context: Context, likes: readonly TypeLike[]): Type[] {
  if (Array.isArray(likes)) return Array.from(likes, (like) => asType(context, like));
  throw new TypeError(`expected an array of types, not ${describeValue(likes)}`);
}
