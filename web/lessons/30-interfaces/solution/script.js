import { DialectRegistry, IntegerAttr, Type } from "mlir-lab";

export default function ({ ctx }) {
  const registry = new DialectRegistry();
  registry.addOpHooks("tune.notes", {
    getHighest: (op) => Math.max(...op.pitches.values),
  });
  registry.addOpHooks("tune.reverse", {
    getHighest: (_op, [input]) => input,
  });
  registry.addOpHooks("tune.shift", {
    getHighest: (op, [input]) => input + Number(op.steps.value),
  });
  registry.addOpHooks("tune.join", {
    getHighest: (_op, [first, second]) => Math.max(first, second),
  });
  ctx.appendDialectRegistry(registry);
  ctx.registerPass("find-highest", findHighest);
}

// The pass. Leave it as it is.
function findHighest(module) {
  const i64 = Type.parse(module.context, "i64");
  const highest = new Map();
  module.walk((op) => {
    const operands = op.operands.map((value) =>
      highest.get(value),
    );
    if (!operands.every(Number.isFinite)) return;
    if (op.hasTrait("RangeOpInterface"))
      highest.set(op.result, op.getHighest(operands));
    else if (op.name === "tune.play")
      op.attributes.set(
        "highest",
        IntegerAttr.get(i64, operands[0]),
      );
  });
}
