import { DialectRegistry, IntegerAttr, MemoryEffectOpInterface } from "mlir-lab";

export default function ({ ctx, pdl }) {
  const registry = new DialectRegistry();
  for (const name of ["image.flip", "image.rotate"]) {
    registry.addOpInterface(name, MemoryEffectOpInterface, { getEffects: () => [] });
  }
  ctx.appendDialectRegistry(registry);

  pdl.registerRewriteFunction("addTurns", (_rewriter, a, b) => {
    return IntegerAttr.get(a.type, a.value + b.value);
  });
}
