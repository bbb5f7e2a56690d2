import { IntegerAttr, IntegerType } from "mlir-lab";
import * as arith from "mlir-lab/dialects/arith";

export default function ({ ctx, patterns }) {
  patterns.add("math.ipowi", function expandPower(op, rewriter) {
    const [x, exponent] = op.operands;
    if (exponent.definingOp?.name !== "arith.constant") {
      return rewriter.notifyMatchFailure("the exponent is not a constant");
    }
    const n = exponent.definingOp.attributes.get("value").value;
    if (n < 1n || n > 4n) return rewriter.notifyMatchFailure("the exponent is not from 1 to 4");
    let result = x;
    for (let i = 1n; i < n; i++) result = arith.muli(rewriter, result, x);
    rewriter.replaceOp(op, result);
    return true;
  });

  ctx.registerPass("count-multiplications", (func) => {
    let count = 0;
    func.walk((op) => {
      if (op.name === "arith.muli") count++;
    });
    func.attributes.set(
      "multiplications",
      IntegerAttr.get(IntegerType.getSignless(ctx, 64), count),
    );
  });
}
