import "./engine/disposal-symbols.ts";
import "./building/context-members.ts";
import "./definitions/context-members.ts";
import "./drivers/context-members.ts";

export * from "./building/index.ts";
export * from "./conversion/index.ts";
export * from "./definitions/index.ts";
export type { DiagnosticCode, DiagnosticData } from "./diagnostics/codes.ts";
export type { Diagnostic, Place, Severity, Span } from "./diagnostics/diagnostic.ts";
export { EngineError, type EngineFailure, MLIRError } from "./diagnostics/errors.ts";
export { formatDiagnostic } from "./diagnostics/format.ts";
export type { IRDump, IRPrintingOptions } from "./drivers/ir-printing.ts";
export type { OpPassManager, PassOptions } from "./drivers/pass-manager.ts";
export { PassManager } from "./drivers/pass-manager.ts";
export type {
  PassOptionDeclarations,
  PassOptionValue,
  PassOptionValues,
} from "./drivers/pass-options.ts";
export type { PassRunOptions, PassRunResult } from "./drivers/pass-run.ts";
export type { PassFunction, RunningPass } from "./drivers/passes.ts";
export {
  applyPatternsGreedily,
  type GreedyOptions,
  walkAndApplyPatterns,
} from "./drivers/pattern-drivers.ts";
export type { RewriteResult, TraceOptions } from "./drivers/rewrite-result.ts";
export type { EngineName } from "./engine/assets.ts";
export * from "./evaluation/index.ts";
export {
  AffineAddExpr,
  AffineBinaryExpr,
  AffineCeilDivExpr,
  AffineConstantExpr,
  AffineDimExpr,
  AffineExpr,
  type AffineExprLike,
  AffineFloorDivExpr,
  AffineModExpr,
  AffineMulExpr,
  AffineSymbolExpr,
} from "./ir/affine-expr.ts";
export * from "./ir/affine-map.ts";
export { Attribute } from "./ir/attribute.ts";
export { AttributeMap } from "./ir/attribute-map.ts";
export { Block } from "./ir/block.ts";
export { Builder, type CreateBlockOptions, type CreateOptions } from "./ir/builder.ts";
export * from "./ir/builtin-attributes.ts";
export * from "./ir/builtin-types.ts";
export { isBytecode } from "./ir/bytecode.ts";
export { Context, type ContextOptions, type DiagnosticHandler } from "./ir/context.ts";
export * from "./ir/dense-arrays.ts";
export {
  DenseElementsAttr,
  DenseFPElementsAttr,
  DenseIntElementsAttr,
  DenseResourceElementsAttr,
  DenseStringElementsAttr,
  type TypedArrayOptions,
} from "./ir/dense-elements.ts";
export * from "./ir/dynamic.ts";
export type { ElementOptions, NumericArray, NumericElement } from "./ir/element-storage.ts";
export * from "./ir/integer-set.ts";
export { Location, type LocationOption } from "./ir/location.ts";
export { IRMapping, type MappingLike } from "./ir/mapping.ts";
export { Module, type ParseOptions } from "./ir/module.ts";
export type { OpNamed } from "./ir/op-classes.ts";
export {
  type BytecodeOptions,
  Operation,
  type PrintOptions,
  type WalkOptions,
  type WalkResult,
} from "./ir/operation.ts";
export * from "./ir/queries.ts";
export { Region } from "./ir/region.ts";
export * from "./ir/shaped-types.ts";
export * from "./ir/symbol-table.ts";
export { Type, type TypeLike } from "./ir/type.ts";
export type { TypeReplacement } from "./ir/type-replacement.ts";
export { BlockArgument, OpResult, type Use, Value, type ValueLike } from "./ir/value.ts";
export type * from "./job/job.ts";
export type {
  ConstraintFunction,
  PatternFunction,
  PDLArgument,
  PDLResult,
  PDLReturn,
  RewriteFunction,
} from "./patterns/callbacks.ts";
export { type Attempt, type ExplainOptions, explain, type NamedPlace } from "./patterns/explain.ts";
export {
  FrozenRewritePatternSet,
  type PatternOptions,
  RewritePatternSet,
} from "./patterns/pattern-set.ts";
export {
  type PatternInfo,
  type PDLLOptions,
  PDLModule,
} from "./patterns/pdl-module.ts";
export { Rewriter } from "./patterns/rewriter.ts";
export { run } from "./run.ts";
export type { Includes } from "./tablegen/includes.ts";
export type { TableGenOptions } from "./tablegen/reader.ts";
export type { FrameNode, TraceFrame } from "./trace/frames.ts";
export { TraceReplay } from "./trace/replay.ts";
export type * from "./trace/steps.ts";
