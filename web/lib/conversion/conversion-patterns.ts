// What a pattern set and a PDL module have for conversions.

import { describeValue, expectOptions, expectType } from "../diagnostics/errors.ts";
import { type Callback, wrongResult } from "../engine/trampoline.ts";
import type { OpNamed } from "../ir/op-classes.ts";
import type { Operation } from "../ir/operation.ts";
import type { Type } from "../ir/type.ts";
import type { Value } from "../ir/value.ts";
import type { RewriteFunction } from "../patterns/callbacks.ts";
import { type PatternOptions, RewritePatternSet } from "../patterns/pattern-set.ts";
import { PDLModule } from "../patterns/pdl-module.ts";
import { type Adaptor, adaptorOf } from "./adaptor.ts";
import { ConversionRewriter } from "./conversion-rewriter.ts";
import { ConversionTarget } from "./target.ts";
import { TypeConverter } from "./type-converter.ts";

/** Returns true if it has replaced, erased or modified `op`, and false if it has changed nothing. */
export type ConversionPatternFunction<Op extends Operation = Operation> = (
  op: Op,
  adaptor: Adaptor<Op>,
  rewriter: ConversionRewriter,
) => boolean;

export interface ConversionPatternOptions extends PatternOptions {
  /** Gives the adaptor's operands their new types, and materializes what the pattern replaces. */
  typeConverter?: TypeConverter | undefined;
  /** Lets the pattern be applied to the ops that it has created. Default: false. */
  hasBoundedRewriteRecursion?: boolean | undefined;
}

declare module "../patterns/pattern-set.ts" {
  interface RewritePatternSet {
    /** Adds a pattern that only a conversion applies, for the ops of one name or with `null` for all. */
    addConversion<Name extends string = string>(
      rootName: Name | null,
      pattern: ConversionPatternFunction<OpNamed<Name>>,
      options?: ConversionPatternOptions,
    ): this;
  }
}

function adaptConversionPattern(pattern: ConversionPatternFunction): Callback {
  return (args) => {
    const [op, operands] = args as [Operation, Value[]];
    const returned = ConversionRewriter.lendForConversion(op, (rewriter) =>
      pattern(op, adaptorOf(op, operands), rewriter),
    );
    if (typeof returned === "boolean") return returned;
    throw wrongResult(returned, "true if it converted the op, or false if it changed nothing");
  };
}

RewritePatternSet.prototype.addConversion = function (rootName, pattern, options = {}) {
  expectType(pattern, "function", "a pattern");
  const known = ["name", "benefit", "typeConverter", "hasBoundedRewriteRecursion"];
  expectOptions(options, known, "a conversion pattern");
  const { typeConverter, hasBoundedRewriteRecursion = false } = options;
  const callback = adaptConversionPattern(pattern as ConversionPatternFunction);
  return this.addCallback(rootName, callback, pattern.name, options, {
    typeConverter:
      typeConverter === undefined
        ? undefined
        : TypeConverter.expect(typeConverter, this.context).callback,
    mayRecurse: expectType(hasBoundedRewriteRecursion, "boolean", "hasBoundedRewriteRecursion"),
  });
};

/**
 * Converts the types in functions, calls, returns, `cf` branches, and `scf.for`, `if` and `while`,
 * and makes those ops legal exactly when that is done.
 */
export function addStructuralConversions(
  patterns: RewritePatternSet,
  typeConverter: TypeConverter,
  target: ConversionTarget,
): void {
  RewritePatternSet.expect(patterns);
  TypeConverter.expect(typeConverter, patterns.context);
  ConversionTarget.expect(target, patterns.context).addStructural(typeConverter);
  patterns.structural.add(typeConverter.callback);
}

/**
 * Provides `convertValue`, `convertValues`, `convertType` and `convertTypes`, which
 * "mlir/Transforms/DialectConversion.pdll" declares, unless `pdl` has functions of those names.
 */
export function registerConversionPDLFunctions(
  pdl: PDLModule,
  typeConverter?: TypeConverter,
): void {
  if (!(pdl instanceof PDLModule)) {
    throw new TypeError(`expected a PDLModule, not ${describeValue(pdl)}`);
  }
  const { context } = pdl;
  if (typeConverter !== undefined) TypeConverter.expect(typeConverter, context);
  pdl.conversion = { typeConverter: typeConverter?.callback, mayRecurse: false };
  const functions: Record<string, RewriteFunction<[never]>> = {
    convertValue: (_, value: Value) => context.core.labConversionRemap([value])[0] ?? false,
    convertValues(_, values: Value[]) {
      const remapped = context.core.labConversionRemap(values);
      return remapped.length === values.length && remapped;
    },
    convertType: (_, type: Type) =>
      typeConverter ? (typeConverter.convertType(type) ?? false) : type,
    convertTypes: (_, types: Type[]) =>
      typeConverter ? (typeConverter.convertTypes(types) ?? false) : types,
  };
  for (const [name, rewrite] of Object.entries(functions)) {
    if (!pdl.functions.some((other) => other.name === name && !other.isConstraint)) {
      pdl.registerRewriteFunction(name, rewrite);
    }
  }
}
