import { DialectRegistry, MemoryEffectOpInterface } from "mlir-lab";

export default function ({ ctx }) {
  const registry = new DialectRegistry();
  registry.addOpInterface("robot.move", MemoryEffectOpInterface, {
    getEffects: () => [{ kind: "write" }],
  });
  ctx.appendDialectRegistry(registry);
}
