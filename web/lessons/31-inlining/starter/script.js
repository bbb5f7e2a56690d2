import { DialectRegistry } from "mlir-lab";

export default function ({ ctx }) {
  const registry = new DialectRegistry();
  // Your hooks go here.
  ctx.appendDialectRegistry(registry);
}
