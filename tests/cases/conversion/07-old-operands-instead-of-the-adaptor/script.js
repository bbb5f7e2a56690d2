import { addStructuralConversions } from "mlir-lab";

export default function ({ patterns, conversion: { target, typeConverter } }) {
  typeConverter.addConversion((type) => (`${type}` === "!flag.bit" ? "i1" : type));
  target.addLegalDialect("arith").addIllegalDialect("flag");
  addStructuralConversions(patterns, typeConverter, target);
  patterns.addConversion(
    "flag.both",
    (op, _adaptor, rewriter) => {
      rewriter.replaceOp(op, rewriter.create("arith.andi", { operands: op.operands }));
      return true;
    },
    { name: "LowerBoth", typeConverter },
  );
}
