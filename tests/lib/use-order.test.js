// Rewrites visit a value's users in the order of its uses, so whatever is undone must keep it.

import { explain, MLIRError, Module, PassManager, walkAndApplyPatterns } from "mlir-lab";
import { expect, test } from "vitest";
import { findOp } from "../support/contexts.js";
import { prepare, thrownBy } from "../support/rewriting.js";
import { useOrders } from "../support/uses.js";

const ir = `func.func @f(%x: i32, %y: i32, %c: i1) -> i32 {
  %a = "t.first"(%x, %y) : (i32, i32) -> i32
  %b = "t.middle"(%x, %a, %x, %x, %y) : (i32, i32, i32, i32, i32) -> i32
  %zero = arith.constant 0 : i32
  %s = arith.addi %zero, %b : i32
  %d = "t.last"(%x, %b, %s, %a, %s) : (i32, i32, i32, i32, i32) -> i32
  cf.cond_br %c, ^left, ^end
^left:
  "t.branch"()[^end, ^right, ^end] : () -> ()
^right:
  cf.br ^end
^end:
  return %d : i32
}`;

const edits = [
  ["replacing", "t.middle", (op, rewriter) => rewriter.replaceOp(op, op.operands[0])],
  ["setting an operand", "t.middle", (op) => op.setOperand(2, op.operands[1])],
  ["setting the same operands", "t.middle", (op) => op.setOperands(op.operands)],
  ["dropping operands", "t.middle", (op) => op.setOperands(op.operands.slice(3))],
  ["adding operands", "t.middle", (op) => op.setOperands([...op.operands, ...op.operands])],
  ["cloning", "t.middle", (op, rewriter) => rewriter.replaceOp(op, rewriter.clone(op))],
  ["setting a successor", "t.branch", (op) => op.setSuccessor(0, op.successors[1])],
  ["erasing a branch", "t.branch", (op, rewriter) => rewriter.eraseOp(op)],
];

const pattern = (root, edit) => [
  root,
  (op, rewriter) => {
    edit(op, rewriter);
    return true;
  },
];

test.each(edits)("explain undoes %s", async (_, root, edit) => {
  const { module, freeze } = await prepare({ ir, patterns: [pattern(root, edit)] });
  const before = useOrders(module);
  expect(explain(module, freeze()).map(({ matched }) => matched)).toEqual([true]);
  expect(useOrders(module)).toEqual(before);
});

test("steps that leave invalid IR are undone, with the folds after them", async () => {
  let isFirst = true;
  const breakReturn = (op) => {
    if (!isFirst) return false;
    isFirst = false;
    op.setOperands([]);
    return true;
  };
  const { module, before, apply } = await prepare({ ir, patterns: [["func.return", breakReturn]] });
  const orders = useOrders(module);
  expect(thrownBy(() => apply({ cseConstants: false })).message).toMatch(/leaves invalid IR/);
  expect([module.toString(), useOrders(module)]).toEqual([before, orders]);
});

test("a clone, and a module whose pipeline failed, have the order of the original", async () => {
  const { ctx, module } = await prepare({ ir });
  const middle = findOp(module, "t.middle");
  middle.setOperand(2, middle.operands[2]);
  middle.setOperands(middle.operands);
  const before = useOrders(module);
  expect(useOrders(Module.parse(ctx, ir))).not.toEqual(before);
  expect(useOrders(module.clone())).toEqual(before);

  ctx.registerPass("spoil", () => findOp(module, "func.return").setOperands([]));
  expect(() => PassManager.parse(ctx, "builtin.module(spoil)").run(module)).toThrow(MLIRError);
  expect(useOrders(module)).toEqual(before);
});

test("a failed pass that is not the first is taken back, with locations and the order of uses", async () => {
  const { ctx, module } = await prepare({ ir });
  const state = () => [module.toString({ generic: true, debugInfo: true }), useOrders(module)];
  let before;
  ctx.registerPass("shuffle", () => {
    const middle = findOp(module, "t.middle");
    middle.setOperand(2, middle.operands[1]);
    const branch = findOp(module, "t.branch");
    branch.setSuccessor(0, branch.successors[1]);
    before = state();
  });
  ctx.registerPass("spoil", () => findOp(module, "func.return").setOperands([]));
  const pipeline = PassManager.parse(ctx, "builtin.module(func.func(shuffle,spoil))");
  expect(() => pipeline.run(module)).toThrow(/pass 'spoil' leaves invalid IR/);
  expect(state()).toEqual(before);
});

test("a clone of half-moved IR has its own values, and outlives the original", async () => {
  const { module } = await prepare({
    ir: `func.func @f() {
      %a = "t.define"() : () -> i32
      "t.use"(%a) : (i32) -> ()
      "t.region"() ({ "t.end"() : () -> () }) : () -> ()
      return
    }`,
  });
  const define = findOp(module, "t.define");
  define.moveBefore(findOp(module, "t.end"));
  const copy = module.clone();
  const copiedFunction = module.body.operations[0].clone();
  expect(define.result.uses).toHaveLength(1);
  expect(findOp({ operation: copiedFunction }, "t.define").result.uses).toHaveLength(1);
  module.dispose();
  expect(findOp(copy, "t.use").operands[0].definingOp).toBe(findOp(copy, "t.define"));
});

test("a module that still uses an erased value is not cloned", async () => {
  const { module, freeze } = await prepare({
    pdll: `Rewrite copy(user: Op);
      Pattern { let sum = op<arith.addi>; let end = op<func.return>(sum);
        rewrite end with { erase sum; copy(end); erase end; }; }`,
    rewrites: { copy: () => void module.clone() },
  });
  expect(() => walkAndApplyPatterns(module, freeze())).toThrow(/uses a value of an erased op/);
});
