// What chapters 2 to 4 of upstream's Toy tutorial write in C++, as hooks for their `.td` files.

import { DialectRegistry, FunctionType, RankedTensorType } from "mlir-lab";

const isRanked = (type) => type instanceof RankedTensorType;
const typesOf = (values) => values.map(({ type }) => type);

const constant = {
  parse(parser) {
    const attributes = parser.parseOptionalAttrDict();
    const value = parser.parseAttribute();
    return { attributes: { ...attributes, value }, results: [value.type] };
  },
  print(op, printer) {
    printer.printOptionalAttrDict({ elide: ["value"] });
    printer.print(" ", op.value);
  },
  verify: ({ value, result }) =>
    !isRanked(result.type) ||
    result.type.equals(value.type) ||
    `has a value of type ${value.type}, and a result of type ${result.type}`,
};

const binary = {
  parse(parser) {
    const operands = parser.parseOperandList();
    const attributes = parser.parseOptionalAttrDict();
    const type = parser.parseColonType();
    return type instanceof FunctionType
      ? { operands, attributes, operandTypes: type.inputs, results: type.results }
      : { operands, attributes, operandTypes: [type, type], results: [type] };
  },
  print(op, printer) {
    const { type } = op.result;
    printer.print(" ", op.operands);
    printer.printOptionalAttrDict();
    printer.print(" : ");
    if (op.operands.every((operand) => operand.type.equals(type))) printer.print(type);
    else printer.printFunctionalType(typesOf(op.operands), [type]);
  },
};

const func = {
  parse: (parser) => parser.parseFunctionOp(),
  print: (_op, printer) => printer.printFunctionOp(),
};

function verifyReturn(op) {
  const { results } = op.parent.functionType.value;
  return results.length === op.input.length || `must return ${results.length} values`;
}

function verifyTranspose({ input, result }) {
  if (!isRanked(input.type) || !isRanked(result.type)) return true;
  return (
    String([...input.type.shape].reverse()) === String(result.type.shape) ||
    "must reverse the shape"
  );
}

function transposeTwice(op, rewriter) {
  const inner = op.input.definingOp;
  if (inner?.name !== "toy.transpose") return false;
  rewriter.replaceOp(op, [inner.input]);
  return true;
}

const keepsShape = {
  inferShapes(op) {
    op.result.setType(op.operands[0].type);
  },
};

const reversesShape = {
  inferShapes({ input: { type }, result }) {
    result.setType(RankedTensorType.get(type.context, [...type.shape].reverse(), type.elementType));
  },
};

/** Operands come before their users in a block, so one walk is enough. */
function inferShapes(func) {
  func.walk((op) => {
    if (op.results.every(({ type }) => isRanked(type))) return;
    if (!op.hasTrait("ShapeInference")) throw new Error(`cannot infer the shape of ${op.name}`);
    op.inferShapes();
  });
}

/** `rules` is ToyCombine.td, from chapter 3 on. */
export function addToyHooks(ctx, chapter, rules) {
  const registry = new DialectRegistry()
    .addOpHooks("toy.constant", constant)
    .addOpHooks("toy.add", binary)
    .addOpHooks("toy.mul", binary)
    .addOpHooks("toy.func", func)
    .addOpHooks("toy.return", { verify: verifyReturn })
    .addOpHooks("toy.transpose", { verify: verifyTranspose });
  if (chapter >= 3) {
    registry.addOpHooks("toy.transpose", { canonicalize: transposeTwice });
    registry.addOpHooks("toy.reshape", { canonicalize: rules });
  }
  if (chapter >= 4) {
    for (const name of ["toy.add", "toy.mul", "toy.cast"]) registry.addOpHooks(name, keepsShape);
    registry.addOpHooks("toy.transpose", reversesShape);
    registry.addOpHooks("toy.cast", {
      areCastCompatible: ([from], [to]) => !isRanked(from) || !isRanked(to) || from.equals(to),
    });
    const materializeCallConversion = (builder, input, type) =>
      builder.create("toy.cast", { operands: [input], results: [type] });
    registry.addDialectHooks("toy", { inliner: { materializeCallConversion } });
    ctx.registerPass("toy-shape-inference", inferShapes);
  }
  ctx.appendDialectRegistry(registry);
}
