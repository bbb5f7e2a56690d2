import {
  applyPartialConversion,
  ConversionTarget,
  RewritePatternSet,
} from "mlir-lab";
import * as arith from "mlir-lab/dialects/arith";

const lowerings = {
  "pixel.lighten": (b, [x, y]) => arith.maxsi(b, x, y),
  "pixel.darken": (b, [x, y]) => arith.minsi(b, x, y),
  "pixel.invert": (b, [x]) =>
    arith.subi(b, arith.constant(b, x.type, 255), x),
};

export default function ({ ctx }) {
  const target = new ConversionTarget(ctx)
    .addLegalDialect("arith")
    .addIllegalDialect("pixel");
  const patterns = new RewritePatternSet(ctx);
  for (const [name, build] of Object.entries(lowerings)) {
    const lower = (op, { operands }, rewriter) => {
      rewriter.replaceOp(op, build(rewriter, operands));
      return true;
    };
    patterns.addConversion(name, lower, { name });
  }
  ctx.registerPass("lower-pixel", (module) => {
    applyPartialConversion(module, target, patterns.freeze());
  });
}
