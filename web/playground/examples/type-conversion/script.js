import { addStructuralConversions } from "mlir-lab";

export default function ({
  patterns,
  conversion: { target, typeConverter },
}) {
  typeConverter.addConversion((type) =>
    `${type}` === "!money.cents" ? "i64" : type,
  );
  addStructuralConversions(patterns, typeConverter, target);

  // money.print stays, and needs the old type. Without this bridge the conversion fails.
  typeConverter.addSourceMaterialization((builder, type, inputs) => {
    const cast = { operands: inputs, results: [type] };
    return builder.create("builtin.unrealized_conversion_cast", cast)
      .result;
  });

  const lowerAdd = (op, adaptor, rewriter) => {
    rewriter.replaceOp(
      op,
      rewriter.create("arith.addi", { operands: adaptor.operands }),
    );
    return true;
  };
  patterns.addConversion("money.add", lowerAdd, {
    name: "LowerAdd",
    typeConverter,
  });
}
