import { type ClassOf, expectInstance, Kind, Reference } from "../engine/references.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";
import type { Type } from "./type.ts";

/** An attribute. Attributes come back as their concrete class where there is one. */
export class Attribute extends Reference {
  /** @internal */
  get referenceKind(): Kind {
    return Kind.Attribute;
  }

  /** Called on a subclass, this also checks that the text gives that class. */
  static parse<T extends Attribute>(this: ClassOf<T>, context: Context, text: string): T {
    // biome-ignore lint/complexity/noThisInStatic: the class on which it is called is what counts
    return expectInstance(coreOf(context).labAttributeParse(text), this, "the parsed attribute");
  }

  /** The name under which its kind is registered, such as "builtin.integer". */
  get kindName(): string {
    return this.core.mlirAttributeGetKindName(this);
  }

  /** The type `none` for an attribute that has no type. */
  get type(): Type {
    return this.core.mlirAttributeGetType(this);
  }

  toString(): string {
    return this.core.labAttributePrint(this);
  }
}
