import { describeValue } from "../diagnostics/errors.ts";
import type { Context } from "./context.ts";
import type { Type, TypeLike } from "./type.ts";

/**
 * What to put in place of which types. A function is asked once for each type, and gives nothing to
 * have its parts replaced. A replacement is taken as it is.
 */
export type TypeReplacement =
  ReadonlyMap<TypeLike, TypeLike> | ((type: Type) => TypeLike | null | undefined);

/** @internal Each type that is to go, followed by its replacement. */
export function replacementPairs(
  { texts }: Context,
  replacement: TypeReplacement,
  listTypes: () => Type[],
): Type[] {
  if (replacement instanceof Map) return texts.types([...replacement].flat());
  if (typeof replacement !== "function") {
    throw new TypeError(`expected a Map of types or a function, not ${describeValue(replacement)}`);
  }
  return listTypes().flatMap((type) => {
    const outcome = replacement(type) ?? type;
    // Giving the type back says no more than giving nothing.
    return outcome === type ? [] : [type, texts.type(outcome)];
  });
}
