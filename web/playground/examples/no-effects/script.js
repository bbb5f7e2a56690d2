import { DialectRegistry, MemoryEffectOpInterface } from "mlir-lab";

// MLIR's own C++ asks this model, then removes and merges the ops.
// It knows nothing of signal.noise, and so leaves that alone.
export default function ({ ctx }) {
  const registry = new DialectRegistry();
  registry.addOpInterface("signal.smooth", MemoryEffectOpInterface, {
    getEffects: () => [],
  });
  ctx.appendDialectRegistry(registry);
}
