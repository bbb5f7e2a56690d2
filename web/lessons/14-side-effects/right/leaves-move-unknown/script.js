import { DialectRegistry, MemoryEffectOpInterface } from "mlir-lab";

const effects = { "robot.distance": [], "robot.position": [{ kind: "read" }] };

export default ({ ctx }) => {
  const registry = new DialectRegistry();
  for (const name in effects) {
    registry.addOpInterface(name, MemoryEffectOpInterface, { getEffects: () => effects[name] });
  }
  ctx.appendDialectRegistry(registry);
};
