import * as arith from "mlir-lab/dialects/arith";

const productOf = ({ definingOp }) =>
  definingOp?.name === "arith.muli" ? definingOp : null;

// (x * y) / y  becomes  x
function Cancel(op, rewriter) {
  const product = productOf(op.lhs);
  if (!product || product.rhs !== op.rhs) return false;
  if (product.overflowFlags.length === 0)
    return rewriter.notifyMatchFailure("it may wrap");
  rewriter.replaceOp(op, product.lhs);
  return true;
}

// a * b + a * c  becomes  a * (b + c)
function Factor(op, rewriter) {
  const [left, right] = op.operands.map(productOf);
  if (!left || left.lhs !== right?.lhs) return false;
  const sum = arith.addi(rewriter, left.rhs, right.rhs);
  const product = arith.muli(rewriter, left.lhs, sum);
  rewriter.replaceOp(op, product);
  return true;
}

export default function ({ patterns }) {
  patterns.add("arith.divsi", Cancel);
  patterns.add("arith.addi", Factor);
}
