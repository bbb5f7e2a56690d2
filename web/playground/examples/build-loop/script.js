import * as arith from "mlir-lab/dialects/arith";
import * as scf from "mlir-lab/dialects/scf";

// A rewriter is a builder. This is right for exponents from 0 up.
function PowerToLoop(op, rewriter) {
  const [base, exponent] = op.operands;
  const zero = arith.constant(rewriter, base.type, 0);
  const one = arith.constant(rewriter, base.type, 1);
  const loop = scf.for_(
    rewriter,
    zero,
    exponent,
    one,
    [one],
    (b, _i, product) => arith.muli(b, product, base),
  );
  rewriter.replaceOp(op, loop);
  return true;
}

export default function ({ patterns }) {
  patterns.add("math.ipowi", PowerToLoop);
}
