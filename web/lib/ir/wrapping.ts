import { fromCore, Kind, type Reference, type ReferenceClass } from "../engine/references.ts";
import { AffineExpr, affineExprClasses } from "./affine-expr.ts";
import { AffineMap, AffineMapAttr } from "./affine-map.ts";
import { Attribute } from "./attribute.ts";
import { Block } from "./block.ts";
import * as attributes from "./builtin-attributes.ts";
import * as types from "./builtin-types.ts";
import type { Context } from "./context.ts";
import * as arrays from "./dense-arrays.ts";
import * as dense from "./dense-elements.ts";
import { contextHooks } from "./extensions.ts";
import * as floats from "./float-types.ts";
import { IntegerSet, IntegerSetAttr } from "./integer-set.ts";
import * as llvm from "./llvm-types.ts";
import { Location } from "./location.ts";
import { Operation } from "./operation.ts";
import { Region } from "./region.ts";
import * as shaped from "./shaped-types.ts";
import { Type } from "./type.ts";
import { BlockArgument, OpResult } from "./value.ts";

const floatClasses = Object.values(floats).filter((Class) => "keyword" in Class);

const typeClasses: Record<string, ReferenceClass<Type>> = {
  ...Object.fromEntries(floatClasses.map((Class) => [`builtin.${Class.keyword}`, Class])),
  "builtin.complex": types.ComplexType,
  "builtin.function": types.FunctionType,
  "builtin.index": types.IndexType,
  "builtin.integer": types.IntegerType,
  "builtin.memref": shaped.MemRefType,
  "builtin.none": types.NoneType,
  "builtin.opaque": types.OpaqueType,
  "builtin.tensor": shaped.RankedTensorType,
  "builtin.tuple": types.TupleType,
  "builtin.unranked_memref": shaped.UnrankedMemRefType,
  "builtin.unranked_tensor": shaped.UnrankedTensorType,
  "builtin.vector": shaped.VectorType,
  "llvm.array": llvm.ArrayType,
  "llvm.func": llvm.FunctionType,
  "llvm.ptr": llvm.PointerType,
  "llvm.struct": llvm.StructType,
  "llvm.void": llvm.VoidType,
};

const attributeClasses: Record<string, ReferenceClass<Attribute>> = {
  "builtin.affine_map": AffineMapAttr,
  "builtin.array": attributes.ArrayAttr,
  "builtin.dense_resource_elements": dense.DenseResourceElementsAttr,
  "builtin.dense_string_elements": dense.DenseStringElementsAttr,
  "builtin.dictionary": attributes.DictionaryAttr,
  "builtin.float": attributes.FloatAttr,
  "builtin.integer_set": IntegerSetAttr,
  "builtin.opaque": attributes.OpaqueAttr,
  "builtin.strided_layout": shaped.StridedLayoutAttr,
  "builtin.string": attributes.StringAttr,
  "builtin.type": attributes.TypeAttr,
  "builtin.unit": attributes.UnitAttr,
};

const denseArrayClasses: Record<string, ReferenceClass<Attribute>> = {
  f32: arrays.DenseF32ArrayAttr,
  f64: arrays.DenseF64ArrayAttr,
  i1: arrays.DenseBoolArrayAttr,
  i8: arrays.DenseI8ArrayAttr,
  i16: arrays.DenseI16ArrayAttr,
  i32: arrays.DenseI32ArrayAttr,
  i64: arrays.DenseI64ArrayAttr,
};

function classOfAttribute(attribute: Attribute): ReferenceClass<Attribute> {
  const { core, kindName } = attribute;
  switch (kindName) {
    case "builtin.integer":
      return core.mlirAttributeIsABool(attribute) ? attributes.BoolAttr : attributes.IntegerAttr;
    case "builtin.symbol_ref": {
      const isFlat = core.labSymbolRefAttrGetPath(attribute).length === 1;
      return isFlat ? attributes.FlatSymbolRefAttr : attributes.SymbolRefAttr;
    }
    case "builtin.dense_array": {
      const element = core.mlirDenseArrayAttrGetElementType(attribute);
      return denseArrayClasses[element.toString()] ?? arrays.DenseArrayAttr;
    }
    case "builtin.dense_int_or_fp_elements":
      return dense.holdsFloats(attribute.type)
        ? dense.DenseFPElementsAttr
        : dense.DenseIntElementsAttr;
    default:
      if (core.mlirAttributeIsADynamic(attribute))
        return contextHooks.dynamicAttributeClass?.(attribute.context, kindName) ?? Attribute;
      return attributeClasses[kindName] ?? Attribute;
  }
}

function classOf(
  context: Context,
  kind: Exclude<Kind, Kind.Operation>,
  id: number,
): ReferenceClass<Reference> {
  switch (kind) {
    case Kind.Region:
      return Region;
    case Kind.Block:
      return Block;
    case Kind.Value:
      return context.core.labHandleIsResult(id) ? OpResult : BlockArgument;
    case Kind.Type: {
      const type = new Type(fromCore, context, id);
      if (context.core.mlirTypeIsADynamic(type))
        return contextHooks.dynamicTypeClass?.(context, type.kindName) ?? Type;
      return typeClasses[type.kindName] ?? Type;
    }
    case Kind.Attribute:
      return classOfAttribute(new Attribute(fromCore, context, id));
    case Kind.Location:
      return Location;
    case Kind.AffineExpr: {
      const index = context.core.labAffineExprGetKind(new AffineExpr(fromCore, context, id));
      return affineExprClasses[index] ?? AffineExpr;
    }
    case Kind.AffineMap:
      return AffineMap;
    case Kind.IntegerSet:
      return IntegerSet;
  }
}

/** Makes the object, of its concrete class, that stands for something in the core. */
export function wrapReference(context: Context, kind: Kind, id: number): Reference {
  if (kind === Kind.Operation)
    return contextHooks.wrapOperation?.(context, id) ?? new Operation(fromCore, context, id);
  return new (classOf(context, kind, id))(fromCore, context, id);
}
