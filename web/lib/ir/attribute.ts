import { Kind, Reference } from "../engine/references.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";
import type { Type } from "./type.ts";

/** An attribute. Attributes come back as their concrete class where there is one. */
export class Attribute extends Reference {
  /** @internal */
  get referenceKind(): Kind {
    return Kind.Attribute;
  }

  static parse(context: Context, text: string): Attribute {
    return coreOf(context).labAttributeParse(text);
  }

  /** The type `none` for an attribute that has no type. */
  get type(): Type {
    return this.core.mlirAttributeGetType(this);
  }

  toString(): string {
    return this.core.labAttributePrint(this);
  }
}
