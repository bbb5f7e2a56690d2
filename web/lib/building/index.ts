export type {
  AttributeBuilder,
  AttributeBuilderKey,
  AttributeLike,
  AttributeObject,
  CustomAttributeValues,
} from "../ir/attribute-builders.ts";
export type { SymbolLike } from "../ir/attribute-codecs.ts";
export type { BuildOptions, InferringBuildOptions, ValuesLike } from "./arguments.ts";
export { OpView, type ResultOf } from "./op-view.ts";
export type { ExtendOpViewsOptions, OpViewClass, OpViewMixin, OpViewMixins } from "./op-views.ts";
export type { RegionBody, RegionLike } from "./regions.ts";
export type { BuiltValue, TypeClass, ValueBuilder, ValueBuilderKey } from "./value-builders.ts";
