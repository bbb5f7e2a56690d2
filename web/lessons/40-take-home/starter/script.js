import {
  addStructuralConversions,
  applyFullConversion,
  ConversionTarget,
  DenseI32ArrayAttr,
  DialectRegistry,
  IntegerAttr,
  RewritePatternSet,
  TypeConverter,
} from "mlir-lab";
import * as arith from "mlir-lab/dialects/arith";

function verifyJoin(op) {
  const sum = op.first.type.length + op.second.type.length;
  if (op.result.type.length !== sum)
    return `must give a melody of ${sum} notes`;
}

function foldShift(op, [input]) {
  const steps = Number(op.steps.value);
  if (steps === 0) return op.input;
  if (!input) return;
  const notes = input.values.map((note) => note + steps);
  return DenseI32ArrayAttr.get(op.context, notes);
}

function materializeConstant(builder, value, type) {
  return builder.create("tune.notes", {
    attributes: { pitches: value },
    results: [type],
  });
}

function addSteps(_rewriter, a, b) {
  return IntegerAttr.get(a.type, a.value + b.value, {
    wrap: true,
  });
}

function LowerShift(op, { input }, rewriter) {
  const steps = arith.constant(
    rewriter,
    input.type,
    op.steps.value,
  );
  rewriter.replaceOp(op, arith.addi(rewriter, input, steps));
  return true;
}

function lowerTune(module) {
  const ctx = module.context;
  const typeConverter = new TypeConverter(ctx).addConversion(
    (type) =>
      type.kindName === "tune.melody"
        ? `tensor<${type.length}xi32>`
        : type,
  );
  const target = new ConversionTarget(ctx);
  target.addLegalDialect("builtin", "arith");
  const patterns = new RewritePatternSet(ctx);
  patterns.addConversion("tune.shift", LowerShift, {
    typeConverter,
  });
  addStructuralConversions(patterns, typeConverter, target);
  applyFullConversion(module, target, patterns.freeze());
}

export default function ({ ctx, pdl }) {
  pdl.registerRewriteFunction("addSteps", addSteps);
  const registry = new DialectRegistry()
    .addOpHooks("tune.join", { verify: verifyJoin })
    .addOpHooks("tune.notes", { fold: (op) => op.pitches })
    .addOpHooks("tune.shift", { fold: foldShift })
    .addDialectHooks("tune", {
      materializeConstant,
      canonicalize: pdl,
      inliner: true,
    });
  ctx.appendDialectRegistry(registry);
  ctx.registerPass("lower-tune", lowerTune);
}
