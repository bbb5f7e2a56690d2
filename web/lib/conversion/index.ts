export { ConversionError } from "../legalization/conversion-error.ts";
export type {
  ConversionMode,
  ConversionReport,
  JudgedOperation,
  LeftoverCast,
  Legality,
  Legalization,
  LegalizationAttempt,
  ReportedOperation,
} from "../legalization/report.ts";
export { formatLegalizationTree } from "../legalization/tree-text.ts";
export type { Adaptor } from "./adaptor.ts";
export * from "./conversion-drivers.ts";
export * from "./conversion-patterns.ts";
export { type ArgumentConversion, ConversionRewriter } from "./conversion-rewriter.ts";
export { ConversionTarget, type LegalityCallback } from "./target.ts";
export { type Materialization, type TypeConversion, TypeConverter } from "./type-converter.ts";
