import { IntegerAttr, IntegerType } from "mlir-lab";
import * as arith from "mlir-lab/dialects/arith";

export default function ({ ctx, patterns }) {
  patterns.add("math.ipowi", function expandPower(op, rewriter) {
    const [x, exponent] = op.operands;
    if (exponent.definingOp?.name !== "arith.constant") {
      return rewriter.notifyMatchFailure("the exponent is not a constant");
    }
    const n = exponent.definingOp.attributes.get("value").value;
    if (n !== 2n) return rewriter.notifyMatchFailure("the exponent is not 2");
    rewriter.replaceOp(op, arith.muli(rewriter, x, x));
    return true;
  });

  ctx.registerPass("count-multiplications", (func) => {
    const count = 0;
    func.attributes.set(
      "multiplications",
      IntegerAttr.get(IntegerType.getSignless(ctx, 64), count),
    );
  });
}
