import { DialectRegistry } from "mlir-lab";

export default function ({ ctx, patterns, conversion }) {
  const { target } = conversion;
  // Your rules go here.

  patterns.addConversion("tune.repeat", ExpandRepeat);
  patterns.addConversion("tune.shift", SplitShift, {
    hasBoundedRewriteRecursion: true,
  });
  addMeanings(ctx);
}

// m times 3  becomes  join(join(m, m), m)
function ExpandRepeat(op, { input }, rewriter) {
  let whole = input;
  for (let n = 2; n <= op.count.value; n++) {
    whole = rewriter.create("tune.join", {
      operands: [whole, input],
      results: [`!tune.melody<${n * op.input.type.length}>`],
    }).result;
  }
  rewriter.replaceOp(op, whole);
  return true;
}

// A shift becomes two of about half the size.
function SplitShift(op, { input }, rewriter) {
  const shift = (melody, steps) => {
    const made = rewriter.create("tune.shift", {
      operands: [melody],
    });
    made.steps = steps;
    return made.result;
  };
  const steps = op.steps.value;
  const half = steps / 2n;
  if (half === 0n)
    return rewriter.notifyMatchFailure("it is too small");
  rewriter.replaceOp(op, shift(shift(input, half), steps - half));
  return true;
}

// What each op does, so that a program can run.
const meanings = {
  "tune.notes": (op) => op.pitches.values.map(BigInt),
  "tune.play": (_op, [notes], { print }) =>
    print(`( ${notes.join(", ")} )\n`),
  "tune.shift": (op, [notes]) =>
    notes.map((note) => BigInt.asIntN(32, note + op.steps.value)),
  "tune.join": (_op, [first, second]) => [...first, ...second],
  "tune.repeat": (op, [notes]) =>
    Array(Number(op.count.value)).fill(notes).flat(),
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
