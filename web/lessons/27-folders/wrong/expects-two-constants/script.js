import { DenseI32ArrayAttr, DialectRegistry } from "mlir-lab";

export default function ({ ctx }) {
  const melody = (notes) => DenseI32ArrayAttr.get(ctx, notes);

  function foldReverse(_op, [input]) {
    if (input) return melody([...input.values].reverse());
  }

  function foldShift(op, [input]) {
    const steps = Number(op.steps.value);
    if (steps === 0) return op.input;
    if (input)
      return melody(input.values.map((note) => note + steps));
  }

  function foldJoin(_op, [first, second]) {
    if (first) return melody([...first.values, ...second.values]);
  }

  function materializeConstant(builder, value, type) {
    return builder.create("tune.notes", {
      attributes: { pitches: value },
      results: [type],
    });
  }

  const registry = new DialectRegistry()
    .addOpHooks("tune.notes", { fold: (op) => op.pitches })
    .addOpHooks("tune.reverse", { fold: foldReverse })
    .addOpHooks("tune.shift", { fold: foldShift })
    .addOpHooks("tune.join", { fold: foldJoin })
    .addDialectHooks("tune", { materializeConstant });
  ctx.appendDialectRegistry(registry);
}
