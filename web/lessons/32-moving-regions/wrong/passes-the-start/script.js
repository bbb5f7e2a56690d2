import { DialectRegistry } from "mlir-lab";
import * as scf from "mlir-lab/dialects/scf";

function LowerLoop(op, rewriter) {
  const [body] = op.body.blocks;
  const next = body.operations.at(-1);

  // A loop whose body only yields what it is given.
  const count = Number(op.count.value);
  const loop = scf.for(
    rewriter,
    0,
    count,
    1,
    [op.start],
    (_b, _i, m) => m,
  );
  const [yieldOp] = loop.body.operations;
  const [carried] = loop.innerIterArgs;

  rewriter.inlineBlockBefore(body, yieldOp, [op.start]);
  rewriter.modifyOpInPlace(yieldOp, () =>
    yieldOp.setOperand(0, next.input),
  );
  rewriter.eraseOp(next);

  rewriter.replaceOp(op, loop);
  return true;
}

export default function ({ ctx, patterns }) {
  patterns.add("tune.loop", LowerLoop);
  addMeanings(ctx);
}

// What each op does, so that a program can run.
const meanings = {
  "tune.notes": (op) => op.pitches.values.map(BigInt),
  "tune.play": (_op, [notes], { print }) =>
    print(`( ${notes.join(", ")} )\n`),
  "tune.shift": (op, [notes]) =>
    notes.map((note) => BigInt.asIntN(32, note + op.steps.value)),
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
