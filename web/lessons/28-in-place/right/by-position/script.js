import { DialectRegistry, IntegerAttr } from "mlir-lab";

// shift(shift(m, a), b)  becomes  shift(m, a + b)
function MergeShifts(op, rewriter) {
  const inner = op.input.definingOp;
  if (inner?.name !== "tune.shift") return false;
  const sum =
    op.attributes.get("steps").value +
    inner.attributes.get("steps").value;
  rewriter.modifyOpInPlace(op, () => {
    op.setOperand(0, inner.operands[0]);
    op.attributes.set(
      "steps",
      IntegerAttr.get(op.steps.type, sum),
    );
  });
  return true;
}

// Playing no notes does nothing.
function DropSilence(op, rewriter) {
  const isSilent = `${op.operands[0].type}` === "!tune.melody<0>";
  if (isSilent) rewriter.eraseOp(op);
  return isSilent;
}

export default function ({ ctx }) {
  const registry = new DialectRegistry()
    .addOpHooks("tune.shift", { canonicalize: MergeShifts })
    .addOpHooks("tune.play", { canonicalize: DropSilence });
  ctx.appendDialectRegistry(registry);
}
