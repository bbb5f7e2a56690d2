import { Attribute, matchConstant } from "mlir-lab";
import * as arith from "mlir-lab/dialects/arith";

function expandPower(op, rewriter) {
  const n = Number(matchConstant(op.operands[1])?.value);
  if (!(n >= 1 && n <= 4)) return false;
  const factors = Array(n).fill(op.operands[0]);
  rewriter.replaceOp(
    op,
    factors.reduce((product, x) => arith.muli(rewriter, x, product)),
  );
  return true;
}

export default ({ ctx, patterns }) => {
  patterns.add("math.ipowi", expandPower);
  ctx.registerPass("count-multiplications", (func) => {
    const found = [];
    func.walk("arith.muli", (op) => void found.push(op));
    func.attributes.set("multiplications", Attribute.parse(ctx, `${found.length}`));
  });
};
