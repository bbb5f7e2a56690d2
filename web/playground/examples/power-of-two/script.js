import { IntegerAttr } from "mlir-lab";

export default function ({ pdl }) {
  pdl.registerConstraintFunction("isPowerOfTwo", ({ value }) => {
    console.log("Is it a power of two?", value);
    return value > 0n && (value & (value - 1n)) === 0n;
  });
  pdl.registerRewriteFunction("log2", (_rewriter, n) =>
    IntegerAttr.get(n.type, n.value.toString(2).length - 1),
  );
}
