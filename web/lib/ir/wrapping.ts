import { wrapOperation } from "../building/op-views.ts";
import { fromCore, Kind, type Reference, type ReferenceClass } from "../engine/references.ts";
import { Attribute } from "./attribute.ts";
import { Block } from "./block.ts";
import {
  ArrayAttr,
  BoolAttr,
  FloatAttr,
  IntegerAttr,
  StringAttr,
  TypeAttr,
  UnitAttr,
} from "./builtin-attributes.ts";
import { FloatType, FunctionType, IndexType, IntegerType } from "./builtin-types.ts";
import type { Context } from "./context.ts";
import { Location } from "./location.ts";
import { Region } from "./region.ts";
import { Type } from "./type.ts";
import { BlockArgument, OpResult } from "./value.ts";

const typeClasses: Record<string, ReferenceClass<Type>> = {
  "builtin.function": FunctionType,
  "builtin.index": IndexType,
  "builtin.integer": IntegerType,
};

const attributeClasses: Record<string, ReferenceClass<Attribute>> = {
  "builtin.array": ArrayAttr,
  "builtin.float": FloatAttr,
  "builtin.integer": IntegerAttr,
  "builtin.string": StringAttr,
  "builtin.type": TypeAttr,
  "builtin.unit": UnitAttr,
};

function classOf(
  context: Context,
  kind: Exclude<Kind, Kind.Operation>,
  id: number,
): ReferenceClass<Reference> {
  const { core } = context;
  switch (kind) {
    case Kind.Region:
      return Region;
    case Kind.Block:
      return Block;
    case Kind.Location:
      return Location;
    case Kind.Value:
      return core.labHandleIsResult(id) ? OpResult : BlockArgument;
    case Kind.Type: {
      const type = new Type(fromCore, context, id);
      if (core.mlirTypeIsAFloat(type)) return FloatType;
      return typeClasses[core.mlirTypeGetKindName(type)] ?? Type;
    }
    case Kind.Attribute: {
      const attribute = new Attribute(fromCore, context, id);
      if (core.mlirAttributeIsABool(attribute)) return BoolAttr;
      return attributeClasses[core.mlirAttributeGetKindName(attribute)] ?? Attribute;
    }
  }
}

/** Makes the object, of its concrete class, that stands for something in the core. */
export function wrapReference(context: Context, kind: Kind, id: number): Reference {
  if (kind === Kind.Operation) return wrapOperation(context, id);
  return new (classOf(context, kind, id))(fromCore, context, id);
}
