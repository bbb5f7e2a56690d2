import { IntegerAttr } from "mlir-lab";

export default function ({ pdl }) {
  // Change + to *, and watch the result.
  pdl.registerRewriteFunction("add_fold", (_rewriter, a, b) =>
    IntegerAttr.get(a.type, a.value + b.value),
  );
}
