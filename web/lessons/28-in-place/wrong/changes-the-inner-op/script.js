import { DialectRegistry } from "mlir-lab";

// shift(shift(m, a), b)  becomes  shift(m, a + b)
function MergeShifts(op, rewriter) {
  const inner = op.input.definingOp;
  if (inner?.name !== "tune.shift") return false;
  rewriter.modifyOpInPlace(inner, () => {
    inner.steps = inner.steps.value + op.steps.value;
  });
  rewriter.replaceOp(op, inner);
  return true;
}

// Playing no notes does nothing.
function DropSilence(op, rewriter) {
  if (op.input.type.length > 0) return false;
  rewriter.eraseOp(op);
  return true;
}

export default function ({ ctx }) {
  const registry = new DialectRegistry()
    .addOpHooks("tune.shift", { canonicalize: MergeShifts })
    .addOpHooks("tune.play", { canonicalize: DropSilence });
  ctx.appendDialectRegistry(registry);
}
