import { expectType } from "../diagnostics/errors.ts";
import type { Attribute } from "./attribute.ts";
import type { AttributeLike } from "./attribute-builders.ts";
import type { Operation } from "./operation.ts";

/** A live view of an op's attributes, inherent and discardable, in the order of their names. */
export class AttributeMap implements Iterable<[string, Attribute]> {
  /** @internal */
  constructor(private readonly op: Operation) {}

  get size(): number {
    return this.keys().length;
  }

  get(name: string): Attribute | undefined {
    return this.op.core.mlirOperationGetAttributeByName(this.op, name) ?? undefined;
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  /** A plain value becomes an attribute as in `Builder.create`. */
  set(name: string, value: AttributeLike): this {
    expectType(name, "string", "an attribute's name");
    const attribute = this.op.context.attributeBuilders.buildAny(value, name, this.op.name);
    this.op.core.labSetAttribute(this.op, name, attribute);
    return this;
  }

  delete(name: string): boolean {
    const had = this.has(name);
    this.op.core.labSetAttribute(this.op, name, null);
    return had;
  }

  keys(): string[] {
    const { core } = this.op;
    return core.labDictionaryAttrGetNames(core.mlirOperationGetAttributeDictionary(this.op));
  }

  *[Symbol.iterator](): Iterator<[string, Attribute]> {
    for (const name of this.keys()) {
      const attribute = this.get(name);
      if (attribute) yield [name, attribute];
    }
  }

  toString(): string {
    return this.op.core.mlirOperationGetAttributeDictionary(this.op).toString();
  }
}
