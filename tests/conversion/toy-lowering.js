// The lowering of chapter 5 of upstream's Toy tutorial: from tensors to loops over buffers.

import { applyPartialConversion, ConversionTarget, RewritePatternSet } from "mlir-lab";
import * as affine from "mlir-lab/dialects/affine";
import * as arith from "mlir-lab/dialects/arith";
import * as memref from "mlir-lab/dialects/memref";

function identity({ length }) {
  const dimensions = Array.from({ length }, (_, index) => `d${index}`);
  return `(${dimensions}) -> (${dimensions})`;
}

/** A buffer for the result of `op`, which lasts for all of its block. */
function allocate(rewriter, op) {
  const type = `${op.result.type}`.replace("tensor", "memref");
  const buffer = memref.alloc(rewriter.setInsertionPointToStart(op.block), type);
  memref.dealloc(rewriter.setInsertionPoint(op.block.operations.at(-1)), buffer);
  rewriter.setInsertionPoint(op);
  return buffer;
}

function loopOver(builder, [size, ...rest], body, indices = []) {
  if (size === undefined) return body(builder, indices);
  affine.for(builder, [], [], [], [], "() -> (0)", `() -> (${size})`, 1, (inner, index) => {
    loopOver(inner, rest, body, [...indices, index]);
  });
}

const load = (builder, buffer, indices) =>
  affine.load(builder, "f64", buffer, indices, identity(indices));

/** A pattern for an op each of whose elements `compute` gives. */
const elementwise = (compute) => (op, adaptor, rewriter) => {
  const buffer = allocate(rewriter, op);
  loopOver(rewriter, op.result.type.shape, (builder, indices) => {
    affine.store(builder, compute(builder, adaptor, indices), buffer, indices, identity(indices));
  });
  rewriter.replaceOp(op, buffer);
  return true;
};

const binary = (combine) =>
  elementwise((builder, { lhs, rhs }, indices) =>
    combine(builder, load(builder, lhs, indices), load(builder, rhs, indices)),
  );

function constant(op, _, rewriter) {
  const buffer = allocate(rewriter, op);
  const positions = op.result.type.shape.reduce(
    (outer, size) =>
      outer.flatMap((start) => Array.from({ length: size }, (_, index) => [...start, index])),
    [[]],
  );
  op.attributes
    .get("value")
    .toTypedArray()
    .forEach((element, index) => {
      affine.store(
        rewriter,
        arith.constant(rewriter, "f64", element),
        buffer,
        [],
        `() -> (${positions[index]})`,
      );
    });
  rewriter.replaceOp(op, buffer);
  return true;
}

function main(op, _, rewriter) {
  const attributes = {
    sym_name: op.attributes.get("sym_name"),
    function_type: op.attributes.get("function_type"),
  };
  if (attributes.sym_name.value !== "main")
    return rewriter.notifyMatchFailure("all else must have been inlined");
  rewriter.inlineRegionBefore(
    op.regions[0],
    rewriter.create("func.func", { attributes, regions: 1 }).regions[0],
  );
  rewriter.eraseOp(op);
  return true;
}

const patterns = {
  "toy.add": binary(arith.addf),
  "toy.mul": binary(arith.mulf),
  "toy.transpose": elementwise((builder, { input }, indices) =>
    load(builder, input, indices.toReversed()),
  ),
  "toy.constant": constant,
  "toy.func": main,
  "toy.print"(op, { operands }, rewriter) {
    rewriter.modifyOpInPlace(op, () => op.setOperands(operands));
    return true;
  },
  "toy.return"(op, _, rewriter) {
    rewriter.replaceOp(op, rewriter.create("func.return"));
    return true;
  },
};

/** A pass. */
export function lowerToAffine(module) {
  const target = new ConversionTarget(module.context)
    .addLegalDialect("affine", "arith", "builtin", "func", "memref")
    .addIllegalDialect("toy")
    .addDynamicallyLegalOp("toy.print", (op) => !`${op.operands[0].type}`.startsWith("tensor"));
  const set = new RewritePatternSet(module.context);
  for (const [name, pattern] of Object.entries(patterns))
    set.addConversion(name, pattern, { name });
  const frozen = set.freeze();
  try {
    applyPartialConversion(module, target, frozen);
  } finally {
    frozen.dispose();
  }
}
