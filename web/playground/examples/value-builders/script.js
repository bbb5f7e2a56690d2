import * as arith from "mlir-lab/dialects/arith";

export default function ({ ctx, patterns }) {
  let b;
  // From now on, builders hand out each f64 with these methods.
  ctx.registerValueBuilder("f64", (value) => ({
    value,
    plus: (other) => arith.addf(b, value, other),
    times: (other) => arith.mulf(b, value, other),
  }));

  // Near 0, exp(x) is about (x / 2 + 1) * x + 1.
  patterns.add("math.exp", function Approximate(op, rewriter) {
    b = rewriter;
    const [x] = op.operands;
    const half = arith.constant(b, "f64", 0.5);
    const one = arith.constant(b, "f64", 1);
    rewriter.replaceOp(op, half.times(x).plus(one).times(x).plus(one));
    return true;
  });
}
