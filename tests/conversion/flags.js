// A small dialect to convert: `!flag.bit` becomes i1, and `!flag.pair` two of those.

import * as lab from "mlir-lab";
import { testContext } from "../support/contexts.js";
import { thrownBy } from "../support/rewriting.js";

const dialect = `irdl.dialect @flag {
  irdl.type @bit
  irdl.type @pair
  irdl.operation @both {
    %bit = irdl.parametric @flag::@bit<>
    irdl.operands(lhs: %bit, rhs: %bit)
    irdl.results(%bit)
  }
}`;

export const both = `func.func @f(%a: !flag.bit, %b: !flag.bit) -> !flag.bit {
  %r = "flag.both"(%a, %b) : (!flag.bit, !flag.bit) -> !flag.bit
  return %r : !flag.bit
}`;

export function lowerBoth(op, { operands }, rewriter) {
  rewriter.replaceOp(op, rewriter.create("arith.andi", { operands }));
  return true;
}

/** A pattern that replaces its root with one op, whose results have the root's types. */
export const into =
  (name) =>
  (op, { operands }, rewriter) => {
    rewriter.replaceOp(
      op,
      rewriter.create(name, { operands, results: op.results.map(({ type }) => type) }),
    );
    return true;
  };

export const castWith = (name) => (builder, type, operands) =>
  builder.create(name, { operands, results: [type] });
export const cast = castWith("builtin.unrealized_conversion_cast");

/** `flag` is illegal, and `builtin`, `func` and `arith` are legal. */
export async function setUp(ir = both, { structural = true } = {}) {
  const { ctx, warnings } = await testContext({ allowUnregisteredDialects: true });
  ctx.loadIRDL(dialect);
  const module = lab.Module.parse(ctx, ir);
  const before = module.toString();
  const conversions = { "!flag.bit": "i1", "!flag.pair": ["i1", "i1"] };
  const typeConverter = new lab.TypeConverter(ctx).addConversion(
    (type) => conversions[type] ?? type,
  );
  const target = new lab.ConversionTarget(ctx)
    .addLegalDialect("builtin", "func", "arith")
    .addIllegalDialect("flag");
  const patterns = new lab.RewritePatternSet(ctx);
  if (structural) lab.addStructuralConversions(patterns, typeConverter, target);

  const add = (root, name, pattern, more) =>
    patterns.addConversion(root, pattern, { name, typeConverter, ...more });
  const addPDLL = (text) => {
    const pdl = lab.PDLModule.parsePDLL(ctx, text);
    lab.registerConversionPDLFunctions(pdl, typeConverter);
    patterns.addPDL(pdl);
    return pdl;
  };
  const partial = (options) =>
    lab.applyPartialConversion(module, target, patterns.freeze(), options);
  const full = (options) => lab.applyFullConversion(module, target, patterns.freeze(), options);

  /** The error of a conversion that must fail and leave the IR as it was, with its first diagnostic. */
  const failure = (convert = partial, options = {}) => {
    const error = thrownBy(() => convert(options));
    if (!(error instanceof lab.ConversionError)) throw error;
    if (module.toString() !== before) throw new Error(`the IR has changed:\n${module}`);
    const { notes, ...first } = error.diagnostics[0];
    return { ...error, ...first, error, notes: notes.map(({ message }) => message).join("\n") };
  };
  return {
    ctx,
    warnings,
    module,
    before,
    typeConverter,
    target,
    patterns,
    add,
    addPDLL,
    partial,
    full,
    failure,
  };
}
