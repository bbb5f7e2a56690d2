import { DialectRegistry, IntegerAttr } from "mlir-lab";

export default function ({ ctx }) {
  const registry = new DialectRegistry()
    .addOpHooks("clock.hour", {
      verify: ({ value: { value } }) =>
        (value >= 0n && value < 24n) || `a day has no hour ${value}`,
      fold: (op) => op.value,
    })
    .addOpHooks("clock.later", {
      fold: (op, [start]) =>
        start &&
        IntegerAttr.get(start.type, (start.value + op.hours.value) % 24n),
    })
    .addDialectHooks("clock", {
      inliner: true,
      materializeConstant: (builder, value, type) =>
        builder.create("clock.hour", {
          attributes: { value },
          results: [type],
        }),
    });
  ctx.appendDialectRegistry(registry);
}
