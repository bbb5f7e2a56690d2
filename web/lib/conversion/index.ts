export type { Adaptor } from "./adaptor.ts";
export * from "./conversion-drivers.ts";
export { ConversionError } from "../legalization/conversion-error.ts";
export * from "./conversion-patterns.ts";
export { type ArgumentConversion, ConversionRewriter } from "./conversion-rewriter.ts";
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
export { ConversionTarget, type LegalityCallback } from "./target.ts";
export { formatLegalizationTree } from "../legalization/tree-text.ts";
export { type Materialization, type TypeConversion, TypeConverter } from "./type-converter.ts";
