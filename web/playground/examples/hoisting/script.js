import {
  ConditionallySpeculatable,
  DialectRegistry,
  MemoryEffectOpInterface,
} from "mlir-lab";

// An op leaves a loop only if both models allow it.
export default function ({ ctx }) {
  const registry = new DialectRegistry();
  registry.addOpInterface("crypto.hash", MemoryEffectOpInterface, {
    getEffects: () => [],
  });
  registry.addOpInterface("crypto.hash", ConditionallySpeculatable, {
    getSpeculatability: () => "speculatable",
  });
  ctx.appendDialectRegistry(registry);
}
