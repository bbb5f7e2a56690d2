import * as arith from "mlir-lab/dialects/arith";

function SizeOf(op, rewriter) {
  const struct = op.attributes.get("type").value;
  const { size, fields } = struct.layout({ target: "x86_64-linux-gnu" });
  console.log(
    struct,
    "has fields at",
    fields.map(({ offset }) => offset),
  );
  rewriter.replaceOp(op, arith.constant(rewriter, "i64", size));
  return true;
}

export default function ({ patterns }) {
  patterns.add("c.sizeof", SizeOf);
}
