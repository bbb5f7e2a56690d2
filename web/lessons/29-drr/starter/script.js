import { DialectRegistry } from "mlir-lab";

// What each op does, so that a program can run.
const meanings = {
  "tune.notes": (op) => op.pitches.values.map(BigInt),
  "tune.play": (_op, [notes], { print }) =>
    print(`( ${notes.join(", ")} )\n`),
  "tune.reverse": (_op, [notes]) => [...notes].reverse(),
  "tune.shift": (op, [notes]) =>
    notes.map((note) => BigInt.asIntN(32, note + op.steps.value)),
  "tune.join": (_op, [first, second]) => [...first, ...second],
};

function addMeanings(ctx) {
  const registry = new DialectRegistry();
  for (const [name, evaluate] of Object.entries(meanings))
    registry.addOpHooks(name, { evaluate });
  registry.addTypeHooks("tune.melody", {
    representation: (type) => `tensor<${type.length}xi32>`,
  });
  ctx.appendDialectRegistry(registry);
}

export default ({ ctx }) => addMeanings(ctx);
