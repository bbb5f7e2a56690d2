import { DialectRegistry } from "mlir-lab";

export default function ({ ctx }) {
  const registry = new DialectRegistry();
  const isLegalToInlineCall = (call) =>
    !call.attributes.get("shared");
  registry.addDialectHooks("tune", {
    inliner: { isLegalToInlineCall },
  });
  ctx.appendDialectRegistry(registry);
}
