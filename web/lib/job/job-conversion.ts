// A job's conversion: what its script and its options make legal, and the driver that applies it.

import { applyFullConversion, applyPartialConversion } from "../conversion/conversion-drivers.ts";
import { registerConversionPDLFunctions } from "../conversion/conversion-patterns.ts";
import { ConversionTarget } from "../conversion/target.ts";
import { TypeConverter } from "../conversion/type-converter.ts";
import { MLIRError, refusal } from "../diagnostics/errors.ts";
import type { Context } from "../ir/context.ts";
import type { Module } from "../ir/module.ts";
import { ConversionError } from "../legalization/conversion-error.ts";
import type { ConversionReport } from "../legalization/report.ts";
import type { FrozenRewritePatternSet } from "../patterns/pattern-set.ts";
import type { PDLModule } from "../patterns/pdl-module.ts";
import type { JobOptions } from "./job.ts";

export const converts = ({ driver }: JobOptions) => driver === "partial" || driver === "full";

/** Returns the failed conversion behind an error, which may be that of the pass that ran it. */
export function conversionErrorIn(error: unknown): ConversionError | undefined {
  if (error instanceof ConversionError) return error;
  return error instanceof MLIRError ? conversionErrorIn(error.cause) : undefined;
}

export class JobConversion {
  readonly target: ConversionTarget;
  readonly typeConverter: TypeConverter;
  /** That of the job's own driver, once it has succeeded. */
  report: ConversionReport | undefined;

  constructor(
    context: Context,
    private readonly options: JobOptions,
  ) {
    this.target = new ConversionTarget(context);
    this.typeConverter = new TypeConverter(context);
  }

  /** After the script, so that the options' rules hold over its own. */
  prepare(pdl: PDLModule): void {
    const { target, typeConverter } = this;
    const { legal = [], illegal = [] } = this.options;
    const both = legal.find((name) => illegal.includes(name));
    if (both) throw refusal("conflicting-options", `'${both}' is given as both legal and illegal`);
    for (const name of legal) target[name.includes(".") ? "addLegalOp" : "addLegalDialect"](name);
    for (const name of illegal)
      target[name.includes(".") ? "addIllegalOp" : "addIllegalDialect"](name);
    if (converts(this.options) && !pdl.conversion) {
      registerConversionPDLFunctions(pdl, typeConverter.isEmpty ? undefined : typeConverter);
    }
  }

  apply(module: Module, patterns: FrozenRewritePatternSet): void {
    const { driver, trace = false, tracePasses = false, maxRewrites } = this.options;
    const apply = driver === "full" ? applyFullConversion : applyPartialConversion;
    this.report = apply(module, this.target, patterns, {
      fullReport: trace || tracePasses,
      maxRewrites,
    }).conversion;
  }
}
