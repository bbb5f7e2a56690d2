import { DialectRegistry } from "mlir-lab";

// With these, Run and "Is my rewrite right?" know what the ops do.
export default function ({ ctx }) {
  const registry = new DialectRegistry()
    .addOpHooks("list.sort", {
      evaluate: (_op, [items]) => items.sort((a, b) => Number(a - b)),
    })
    .addOpHooks("list.reverse", {
      evaluate: (_op, [items]) => items.reverse(),
    });
  ctx.appendDialectRegistry(registry);
}
