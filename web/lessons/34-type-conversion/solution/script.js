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
  const type = tensorOf(op.result.type);
  const steps = arith.constant(rewriter, type, op.steps.value);
  rewriter.replaceOp(
    op,
    arith.addi(rewriter, adaptor.input, steps),
  );
  return true;
}

export default function ({ patterns, conversion }) {
  const { target, typeConverter } = conversion;
  target.addLegalDialect("builtin", "arith");
  typeConverter.addConversion((type) =>
    type.kindName === "tune.melody" ? tensorOf(type) : type,
  );
  addStructuralConversions(patterns, typeConverter, target);

  patterns.addConversion("tune.notes", LowerNotes, {
    typeConverter,
  });
  patterns.addConversion("tune.shift", LowerShift, {
    typeConverter,
  });
}
