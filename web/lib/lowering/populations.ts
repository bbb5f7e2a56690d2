// Upstream's lowerings as patterns for a conversion of your own. Each function has its C++ name.

import { TypeConverter } from "../conversion/type-converter.ts";
import { describeValue } from "../diagnostics/errors.ts";
import { type Population, RewritePatternSet } from "../patterns/pattern-set.ts";
import { expectFullEngine, LLVMTypeConverter } from "./llvm-type-converter.ts";

function populate(patterns: RewritePatternSet, population: Population): void {
  RewritePatternSet.expect(patterns);
  expectFullEngine(patterns.context, `populate${population.name}Patterns`);
  patterns.populations.push(population);
}

function plain(name: string) {
  return (patterns: RewritePatternSet): void => populate(patterns, { name, options: [] });
}

function toLLVM(name: string) {
  return (typeConverter: LLVMTypeConverter, patterns: RewritePatternSet): void => {
    if (!(typeConverter instanceof LLVMTypeConverter)) {
      throw new TypeError(
        `populate${name}Patterns takes an LLVMTypeConverter first, not ${describeValue(typeConverter)}`,
      );
    }
    TypeConverter.expect(typeConverter, RewritePatternSet.expect(patterns).context);
    const { callback, options } = typeConverter;
    populate(patterns, { name, typeConverter: callback, options });
  };
}

export const populateAffineToStdConversionPatterns = plain("AffineToStdConversion");
export const populateArithExpandOpsPatterns = plain("ArithExpandOps");
export const populateComplexToStandardConversionPatterns = plain("ComplexToStandardConversion");
export const populateExpandStridedMetadataPatterns = plain("ExpandStridedMetadata");
export const populateMathToLibmConversionPatterns = plain("MathToLibmConversion");
export const populateSCFToControlFlowConversionPatterns = plain("SCFToControlFlowConversion");
export const populateVectorToSCFConversionPatterns = plain("VectorToSCFConversion");

export const populateArithToLLVMConversionPatterns = toLLVM("ArithToLLVMConversion");
export const populateComplexToLLVMConversionPatterns = toLLVM("ComplexToLLVMConversion");
export const populateControlFlowToLLVMConversionPatterns = toLLVM("ControlFlowToLLVMConversion");
export const populateFinalizeMemRefToLLVMConversionPatterns = toLLVM(
  "FinalizeMemRefToLLVMConversion",
);
export const populateFuncToLLVMConversionPatterns = toLLVM("FuncToLLVMConversion");
export const populateIndexToLLVMConversionPatterns = toLLVM("IndexToLLVMConversion");
export const populateMathToLLVMConversionPatterns = toLLVM("MathToLLVMConversion");
export const populateUBToLLVMConversionPatterns = toLLVM("UBToLLVMConversion");
export const populateVectorToLLVMConversionPatterns = toLLVM("VectorToLLVMConversion");
