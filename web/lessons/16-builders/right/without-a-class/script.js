import * as arith from "mlir-lab/dialects/arith";

export default ({ pdl }) => {
  pdl.registerRewriteFunction("horner", (b, x, coefficients) => {
    const [first, ...others] = coefficients.values;
    let result = arith.constant(b, "i32", first);
    for (const n of others) {
      result = arith.addi(b, arith.constant(b, "i32", n), arith.muli(b, x, result));
    }
    return result;
  });
};
