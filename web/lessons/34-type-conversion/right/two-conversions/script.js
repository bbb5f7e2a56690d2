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
  const [notes] = adaptor.operands;
  const down = arith.constant(
    rewriter,
    notes.type,
    -op.steps.value,
  );
  rewriter.replaceOp(op, arith.subi(rewriter, notes, down));
  return true;
}

export default function ({ patterns, conversion }) {
  const { target, typeConverter } = conversion;
  target.addLegalDialect("builtin", "arith");
  typeConverter
    .addConversion((type) => type)
    .addConversion((type) =>
      `${type}`.startsWith("!tune") ? tensorOf(type) : null,
    );
  addStructuralConversions(patterns, typeConverter, target);

  patterns.addConversion("tune.notes", LowerNotes, {
    typeConverter,
  });
  patterns.addConversion("tune.shift", LowerShift, {
    typeConverter,
  });
}
