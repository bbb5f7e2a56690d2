import * as arith from "mlir-lab/dialects/arith";

export default function ({ ctx, pdl }) {
  let b;

  class Int {
    constructor(value) {
      this.value = value;
    }
    add(other) {
      return arith.addi(b, this, other);
    }
    mul(other) {
      return arith.muli(b, this, other);
    }
  }
  ctx.registerValueBuilder("i32", (value) => new Int(value));

  pdl.registerRewriteFunction("horner", (rewriter, x, coefficients) => {
    b = rewriter;
    const constants = Array.from(coefficients.values, (n) => arith.constant(b, "i32", n));
    return constants.reduce((result, next) => result.mul(x).add(next));
  });
}
