import { IntegerAttr } from "mlir-lab";

const folder = (combine) => (_rewriter, a, b) =>
  IntegerAttr.get(a.type, BigInt.asIntN(a.type.width, combine(a.value, b.value)));

export default ({ pdl }) => {
  pdl.registerRewriteFunction(
    "sum",
    folder((x, y) => x + y),
  );
  pdl.registerRewriteFunction(
    "product",
    folder((x, y) => x * y),
  );
};
