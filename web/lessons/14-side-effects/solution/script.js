import { DialectRegistry, MemoryEffectOpInterface } from "mlir-lab";

export default function ({ ctx }) {
  const registry = new DialectRegistry();
  registry.addOpInterface("robot.move", MemoryEffectOpInterface, {
    getEffects: () => [{ kind: "write" }],
  });
  registry.addOpInterface("robot.position", MemoryEffectOpInterface, {
    getEffects: () => [{ kind: "read" }],
  });
  registry.addOpInterface("robot.distance", MemoryEffectOpInterface, {
    getEffects: () => [],
  });
  ctx.appendDialectRegistry(registry);
}
