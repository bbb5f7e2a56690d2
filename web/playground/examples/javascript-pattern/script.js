// min(x, max(x, y)) is x.
function Absorb(op, rewriter) {
  const [x, larger] = op.operands;
  const max = larger.definingOp;
  if (max?.name !== "arith.maxsi") return false;
  if (!max.operands.includes(x)) {
    // This reason shows under "Why not?".
    return rewriter.notifyMatchFailure("the maximum is of other values");
  }
  rewriter.replaceOp(op, [x]);
  return true;
}

export default function ({ patterns }) {
  patterns.add("arith.minsi", Absorb);
}
