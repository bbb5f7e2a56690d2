import { IntegerAttr } from "mlir-lab";

export default function ({ pdl }) {
  pdl.registerRewriteFunction("sum", (_rewriter, a, b) => {
    return IntegerAttr.get(a.type, a.value + b.value, { wrap: true });
  });
  pdl.registerRewriteFunction("product", (_rewriter, a, b) => {
    return IntegerAttr.get(a.type, a.value * b.value, { wrap: true });
  });
}
