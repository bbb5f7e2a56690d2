import { Attribute, DialectRegistry } from "mlir-lab";

export default ({ ctx, pdl }) => {
  ctx.appendDialectRegistry(
    new DialectRegistry()
      .addOpHooks("image.flip", { traits: ["Pure"] })
      .addOpHooks("image.rotate", { traits: ["Pure"] }),
  );
  pdl.registerRewriteFunction("addTurns", (_rewriter, a, b) =>
    Attribute.parse(ctx, `${(a.value + b.value) & 3n} : i32`),
  );
};
