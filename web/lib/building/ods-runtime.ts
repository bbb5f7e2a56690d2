// All that the generated dialects refer to, as `ods`.

export type { AffineMap, AffineMapAttr } from "../ir/affine-map.ts";
export type { Attribute } from "../ir/attribute.ts";
export type { AttributeLike, AttributeObject } from "../ir/attribute-builders.ts";
export type { SymbolLike } from "../ir/attribute-codecs.ts";
export type { Block } from "../ir/block.ts";
export type { Builder } from "../ir/builder.ts";
export type * from "../ir/builtin-attributes.ts";
export type {
  DenseBoolArrayAttr,
  DenseI32ArrayAttr,
  DenseI64ArrayAttr,
} from "../ir/dense-arrays.ts";
export type { DenseIntElementsAttr } from "../ir/dense-elements.ts";
export type { Region } from "../ir/region.ts";
export type { TypeLike } from "../ir/type.ts";
export type { BlockArgument, OpResult, Value, ValueLike } from "../ir/value.ts";
export type { BuildOptions, InferringBuildOptions, ValuesLike } from "./arguments.ts";
export { buildOp } from "./build-op.ts";
export { defineOp } from "./op-definition.ts";
export { OpView, type ResultOf } from "./op-view.ts";
export type { RegionLike } from "./regions.ts";
export type { BuiltValue } from "./value-builders.ts";
