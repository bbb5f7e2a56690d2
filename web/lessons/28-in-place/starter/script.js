import { DialectRegistry } from "mlir-lab";

// shift(shift(m, a), b)  becomes  shift(m, a + b)
function MergeShifts(op, rewriter) {
  const inner = op.input.definingOp;
  if (inner?.name !== "tune.shift") return false;
  // Your change goes here.
  return false;
}

// Playing no notes does nothing.
function DropSilence(op, rewriter) {
  return false;
}

export default function ({ ctx }) {
  const registry = new DialectRegistry()
    .addOpHooks("tune.shift", { canonicalize: MergeShifts })
    .addOpHooks("tune.play", { canonicalize: DropSilence });
  ctx.appendDialectRegistry(registry);
}
