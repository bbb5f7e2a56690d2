import {
  addStructuralConversions,
  applyFullConversion,
  ConversionTarget,
  RewritePatternSet,
  TypeConverter,
} from "mlir-lab";
import * as arith from "mlir-lab/dialects/arith";
import * as tensor from "mlir-lab/dialects/tensor";
import * as vector from "mlir-lab/dialects/vector";

const lowerings = {
  "tune.notes": LowerNotes,
  "tune.shift": LowerShift,
  "tune.reverse": LowerReverse,
  "tune.join": LowerJoin,
  "tune.play": LowerPlay,
  "tune.mirror": LowerMirror,
};

function LowerMirror(op, { input }, rewriter) {
  const axis = arith.constant(
    rewriter,
    input.type,
    op.axis.value,
  );
  const below = arith.subi(rewriter, axis, input);
  rewriter.replaceOp(op, arith.addi(rewriter, axis, below));
  return true;
}

const tensorOf = (melody) => `tensor<${melody.length}xi32>`;

function LowerNotes(op, _adaptor, rewriter) {
  const type = tensorOf(op.result.type);
  rewriter.replaceOp(
    op,
    arith.constant(rewriter, type, op.pitches.values),
  );
  return true;
}

function LowerShift(op, adaptor, rewriter) {
  const type = tensorOf(op.result.type);
  const steps = arith.constant(rewriter, type, op.steps.value);
  rewriter.replaceOp(
    op,
    arith.addi(rewriter, adaptor.input, steps),
  );
  return true;
}

function LowerReverse(op, { input }, rewriter) {
  const last = arith.constant(
    rewriter,
    "index",
    op.input.type.length - 1,
  );
  const reversed = tensor.generate(
    rewriter,
    input.type,
    [],
    (b, i) => tensor.extract(b, input, [arith.subi(b, last, i)]),
  );
  rewriter.replaceOp(op, reversed);
  return true;
}

function LowerJoin(op, { first, second }, rewriter) {
  const empty = tensor.empty(
    rewriter,
    [op.result.type.length],
    "i32",
  );
  const begun = put(rewriter, first, empty, 0);
  rewriter.replaceOp(
    op,
    put(rewriter, second, begun, op.first.type.length),
  );
  return true;
}

// Gives `whole` with `part` in it, from position `start` on.
function put(b, part, whole, start) {
  // Offsets, sizes and strides: as values, and as numbers.
  const dynamic = [[], [], []];
  const fixed = [[start], part.type.shape, [1]];
  return tensor.insertSlice(b, part, whole, ...dynamic, ...fixed);
}

function LowerPlay(op, { input }, rewriter) {
  const { length } = op.input.type;
  if (length > 0) {
    const start = arith.constant(rewriter, "index", 0);
    const padding = arith.constant(rewriter, "i32", 0);
    const type = `vector<${length}xi32>`;
    const source = vector.transferRead(
      rewriter,
      type,
      input,
      [start],
      "(i) -> (i)",
      padding,
      [true],
    );
    vector.print(rewriter, { source });
  }
  rewriter.eraseOp(op);
  return true;
}

export default function ({ ctx }) {
  const target = new ConversionTarget(ctx);
  target.addLegalDialect("builtin", "arith", "tensor", "vector");
  const typeConverter = new TypeConverter(ctx);
  const patterns = new RewritePatternSet(ctx);
  typeConverter.addConversion((type) =>
    type.kindName === "tune.melody" ? tensorOf(type) : type,
  );
  addStructuralConversions(patterns, typeConverter, target);
  for (const [name, pattern] of Object.entries(lowerings))
    patterns.addConversion(name, pattern, { typeConverter });

  ctx.registerPass("lower-tune", (module) => {
    applyFullConversion(module, target, patterns.freeze());
  });
}
