// Classes for what IRDL defines, with an accessor for each part that has a name.

import { groupAccessor, missing, type Part } from "../building/op-definition.ts";
import { OpView } from "../building/op-view.ts";
import type { Attribute } from "../ir/attribute.ts";
import { TypeAttr } from "../ir/builtin-attributes.ts";
import type { Context } from "../ir/context.ts";
import { DynamicAttr, DynamicType } from "../ir/dynamic.ts";
import { type Accessors, subclassOf } from "./views.ts";

export type IRDLOp = { name: string; kind: "irdl.operation" } & Record<
  "operands" | "results" | "regions" | "attributes",
  Part[]
>;
export type IRDLKind = { name: string; kind: "irdl.type" | "irdl.attribute"; parameters: Part[] };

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

export class IRDLViews {
  readonly definitions: (IRDLOp | IRDLKind)[] = [];
  private readonly types = new Map<string, typeof DynamicType>();
  private readonly attributes = new Map<string, typeof DynamicAttr>();

  constructor(private readonly context: Context) {}

  addNewDefinitions(): void {
    for (const definition of this.context.core.labIRDLTakeDefinitions() as (IRDLOp | IRDLKind)[]) {
      this.definitions.push(definition);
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
