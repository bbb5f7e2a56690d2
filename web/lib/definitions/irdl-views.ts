// Classes for what IRDL defines, with an accessor for each part that has a name.

import { camelCase } from "../building/camel-case.ts";
import { groupAccessor, missing, type Part } from "../building/op-definition.ts";
import { OpView } from "../building/op-view.ts";
import type { Attribute } from "../ir/attribute.ts";
import { TypeAttr } from "../ir/builtin-attributes.ts";
import type { Context } from "../ir/context.ts";
import { DynamicAttr, DynamicType } from "../ir/dynamic.ts";

type Definition = { name: string } & (
  | ({ kind: "irdl.operation" } & Record<"operands" | "results" | "regions" | "attributes", Part[]>)
  | { kind: "irdl.type" | "irdl.attribute"; parameters: Part[] }
);

type Accessors = [name: string, descriptor: PropertyDescriptor][];

/** As for ops from ODS, a name that the base class has gets an underscore. */
function addAccessors(View: { prototype: object }, accessors: Accessors): void {
  const base = Object.getPrototypeOf(View.prototype);
  for (const spell of [(name: string) => name, camelCase]) {
    for (const [written, descriptor] of accessors) {
      const name = spell(written);
      const key = name in base || name === "context" || name === "id" ? `${name}_` : name;
      if (!Object.hasOwn(View.prototype, key))
        Object.defineProperty(View.prototype, key, descriptor);
    }
  }
}

function groupAccessors(role: "operands" | "results" | "regions", parts: Part[]): Accessors {
  return parts.flatMap((part, index): Accessors => {
    const sizesOf = (op: OpView) => {
      if (role === "regions") return parts.map(() => 1);
      const sizes = op.core.labIRDLGetGroupSizes(op, role === "results");
      return sizes.length > 0 ? sizes : missing(op, part);
    };
    return part.name ? [[part.name, groupAccessor(role, part, index, sizesOf)]] : [];
  });
}

function attributeAccessor(part: Part): PropertyDescriptor & ThisType<OpView> {
  return {
    get() {
      return this.attributes.get(part.name) ?? missing(this, part);
    },
    set(attribute: Attribute) {
      this.attributes.set(part.name, attribute);
    },
  };
}

function parameterAccessors(parameters: Part[]): Accessors {
  return parameters.flatMap(({ name }, index): Accessors => {
    function get(this: DynamicType | DynamicAttr) {
      const parameter = this.parameters[index];
      return parameter instanceof TypeAttr ? parameter.value : parameter;
    }
    return name ? [[name, { get }]] : [];
  });
}

function subclassOf<Base extends new (...args: never[]) => object>(
  Base: Base,
  accessors: Accessors,
): Base {
  if (accessors.length === 0) return Base;
  const View = class extends (Base as new () => object) {};
  // Messages name an object by its class.
  Object.defineProperty(View, "name", { value: Base.name });
  addAccessors(View, accessors);
  return View as unknown as Base;
}

export class IRDLViews {
  private readonly types = new Map<string, typeof DynamicType>();
  private readonly attributes = new Map<string, typeof DynamicAttr>();

  constructor(private readonly context: Context) {}

  addNewDefinitions(): void {
    for (const definition of this.context.core.labIRDLTakeDefinitions() as Definition[]) {
      const { kind, name } = definition;
      if (kind === "irdl.operation") {
        const View = subclassOf(OpView, [
          ...groupAccessors("operands", definition.operands),
          ...groupAccessors("results", definition.results),
          ...groupAccessors("regions", definition.regions),
          ...definition.attributes.map((part): Accessors[0] => [
            part.name,
            attributeAccessor(part),
          ]),
        ]);
        if (View === OpView) continue;
        this.context.opViews.defined.set(name, Object.assign(View, { operationName: name }));
      } else if (kind === "irdl.type") {
        this.types.set(name, subclassOf(DynamicType, parameterAccessors(definition.parameters)));
      } else {
        this.attributes.set(
          name,
          subclassOf(DynamicAttr, parameterAccessors(definition.parameters)),
        );
      }
    }
  }

  typeClass(name: string): typeof DynamicType {
    return this.types.get(name) ?? DynamicType;
  }

  attributeClass(name: string): typeof DynamicAttr {
    return this.attributes.get(name) ?? DynamicAttr;
  }
}
