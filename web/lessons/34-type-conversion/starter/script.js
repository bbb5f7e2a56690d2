import { addStructuralConversions } from "mlir-lab";
import * as arith from "mlir-lab/dialects/arith";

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
  // Your pattern goes here.
  return false;
}

export default function ({ patterns, conversion }) {
  const { target, typeConverter } = conversion;
  target.addLegalDialect("builtin", "arith");
  // Your types go here.

  patterns.addConversion("tune.notes", LowerNotes, {
    typeConverter,
  });
  patterns.addConversion("tune.shift", LowerShift, {
    typeConverter,
  });
}
