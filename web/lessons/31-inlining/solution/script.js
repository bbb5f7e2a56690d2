import { DialectRegistry } from "mlir-lab";

export default function ({ ctx }) {
  const registry = new DialectRegistry();
  registry.addDialectHooks("tune", {
    inliner: {
      isLegalToInline: () => true,
      isLegalToInlineCall: (call) => !call.shared,
    },
  });
  ctx.appendDialectRegistry(registry);
}
