import { addStructuralConversions } from "mlir-lab";
import * as arith from "mlir-lab/dialects/arith";
import * as tensor from "mlir-lab/dialects/tensor";

const tensorOf = (melody) => `tensor<${melody.length}xi32>`;

export default function ({ patterns, conversion }) {
  const { target, typeConverter } = conversion;
  target.addLegalDialect("builtin", "arith", "tensor");
  typeConverter.addConversion((type) =>
    type.kindName === "tune.melody" ? tensorOf(type) : type,
  );
  addStructuralConversions(patterns, typeConverter, target);

  patterns
    .addConversion("tune.notes", LowerNotes, { typeConverter })
    .addConversion("tune.reverse", LowerReverse, {
      typeConverter,
    })
    .addConversion("tune.repeat", ExpandRepeat)
    .addConversion("tune.join", LowerJoin, { typeConverter });
}

function LowerNotes(op, _adaptor, rewriter) {
  const type = tensorOf(op.result.type);
  rewriter.replaceOp(
    op,
    arith.constant(rewriter, type, op.pitches.values),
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

// m times 3  becomes  join(join(m, m), m)
function ExpandRepeat(op, _adaptor, rewriter) {
  let whole = op.input;
  for (let n = 2; n <= op.count.value; n++) {
    whole = rewriter.create("tune.join", {
      operands: [whole, op.input],
      results: [`!tune.melody<${n * op.input.type.length}>`],
    }).result;
  }
  rewriter.replaceOp(op, whole);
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
    put(rewriter, second, begun, op.second.type.length),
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
