// The lowering of chapter 6 of upstream's Toy tutorial: one pattern of its own, among upstream's.

import { Attribute, applyFullConversion, RewritePatternSet } from "mlir-lab";
import * as arith from "mlir-lab/dialects/arith";
import * as memref from "mlir-lab/dialects/memref";
import * as scf from "mlir-lab/dialects/scf";
import * as lowering from "mlir-lab/lowering";

const printfType = "!llvm.func<i32 (ptr, ...)>";
const parse = ({ context }, text) => Attribute.parse(context, text);

/** Creates a symbol at the start of the module around `op`, unless it is there. */
function declare(rewriter, op, name, opName, attributes) {
  let module = op;
  while (module.parent) module = module.parent;
  const [body] = module.regions[0].blocks;
  if (body.operations.some((other) => other.attributes.get("sym_name")?.value === name)) return;
  rewriter.setInsertionPointToStart(body).create(opName, {
    attributes: { sym_name: name, ...attributes },
    regions: 1,
  });
  rewriter.setInsertionPoint(op);
}

function addressOfText(rewriter, op, name, text) {
  declare(rewriter, op, name, "llvm.mlir.global", {
    global_type: parse(op, `!llvm.array<${text.length + 1} x i8>`),
    constant: parse(op, "unit"),
    linkage: parse(op, "#llvm.linkage<internal>"),
    value: `${text}\0`,
  });
  const attributes = { global_name: parse(op, `@${name}`) };
  return rewriter.create("llvm.mlir.addressof", { attributes, results: ["!llvm.ptr"] }).result;
}

function printf(builder, ...operands) {
  const attributes = {
    callee: parse(builder, "@printf"),
    var_callee_type: parse(builder, printfType),
  };
  builder.create("llvm.call", { operands, attributes, results: ["i32"] });
}

function print(op, _, rewriter) {
  declare(rewriter, op, "printf", "llvm.func", { function_type: parse(op, printfType) });
  const number = addressOfText(rewriter, op, "number", "%f ");
  const newline = addressOfText(rewriter, op, "newline", "\n");
  const [buffer] = op.operands;
  const visit = (builder, [size, ...rest], indices) => {
    if (size === undefined) return printf(builder, number, memref.load(builder, buffer, indices));
    const [from, to, step] = [0, size, 1].map((bound) => arith.constant(builder, "index", bound));
    scf.for(builder, from, to, step, [], (inner, index) => {
      visit(inner, rest, [...indices, index]);
      if (rest.length > 0) printf(inner, newline);
    });
  };
  visit(rewriter, buffer.type.shape, []);
  rewriter.eraseOp(op);
  return true;
}

/** A pass. */
export function lowerToLLVM(module) {
  const { context } = module;
  const converter = new lowering.LLVMTypeConverter(context);
  const patterns = new RewritePatternSet(context).addConversion("toy.print", print);
  lowering.populateAffineToStdConversionPatterns(patterns);
  lowering.populateSCFToControlFlowConversionPatterns(patterns);
  lowering.populateArithToLLVMConversionPatterns(converter, patterns);
  lowering.populateFinalizeMemRefToLLVMConversionPatterns(converter, patterns);
  lowering.populateControlFlowToLLVMConversionPatterns(converter, patterns);
  lowering.populateFuncToLLVMConversionPatterns(converter, patterns);
  const target = new lowering.LLVMConversionTarget(context).addLegalOp("builtin.module");
  const frozen = patterns.freeze();
  try {
    applyFullConversion(module, target, frozen);
  } finally {
    frozen.dispose();
  }
}
