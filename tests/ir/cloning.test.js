import { Builder, IRMapping, Module, TraceReplay } from "mlir-lab";
import { expect, test } from "vitest";
import { findOp, testContext } from "../support/contexts.js";
import { bodyOf, prepare, thrownBy } from "../support/rewriting.js";

const loop = `func.func @f(%x: i32, %y: i32, %n: index) -> i32 {
  %r = scf.for %i = %n to %n step %n iter_args(%s = %x) -> i32 {
    %t = arith.addi %s, %x : i32
    scf.yield %t : i32
  }
  return %r : i32
}`;

const branches = `func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = "t.old"() ({
  ^entry(%a: i32):
    "t.br"(%c)[^def] : (i1) -> ()
  ^use:
    "t.end"(%d) : (i32) -> ()
  ^def:
    %d = arith.muli %a, %x : i32
    "t.br"(%c)[^use] : (i1) -> ()
  }) : () -> i32
  return %r : i32
}`;

async function parsed(text) {
  const { ctx } = await testContext({ allowUnregisteredDialects: true });
  const module = Module.parse(ctx, text);
  return { ctx, module, entry: findOp(module, "func.func").regions[0].blocks[0] };
}

test.each([IRMapping, Map])("a clone uses and fills its mapping: %o", async (Mapping) => {
  const { module, entry } = await parsed(loop);
  const [x, y] = entry.arguments;
  const [original, add] = ["scf.for", "arith.addi"].map((name) => findOp(module, name));
  const mapping = new Mapping([[x, y]]);
  const copy = original.clone(undefined, mapping);
  const [body] = copy.regions[0].blocks;
  expect(original.next).toBe(copy);
  expect(copy.operands[3]).toBe(y);
  expect(body.operations[0].operands[0]).toBe(body.arguments[1]);
  expect(body.operations[0].operands[1]).toBe(y);
  expect(mapping.get(original.result)).toBe(copy.result);
  expect(mapping.get(add)).toBe(body.operations[0]);
  expect(mapping.get(add.block)).toBe(body);
  expect(mapping.get(add.block.arguments[0])).toBe(body.arguments[0]);
  module.operation.verify();
});

test("one mapping unrolls a loop, though it holds erased values", async () => {
  const { module, entry } = await parsed(loop);
  const [original, add] = ["scf.for", "arith.addi"].map((name) => findOp(module, name));
  const mapping = new IRMapping();
  Builder.atStart(entry).cloneWithoutRegions(original, mapping).erase();
  let carried = entry.arguments[1];
  for (let i = 0; i < 2; i++) {
    Builder.before(original).clone(add, mapping.map(add.operands[0], carried));
    carried = mapping.lookup(add.result);
  }
  original.result.replaceAllUsesWith(carried);
  original.erase();
  expect(bodyOf(module)).toEqual([
    "%0 = arith.addi %arg1, %arg0 : i32",
    "%1 = arith.addi %0, %arg0 : i32",
    "return %1 : i32",
  ]);
});

test("a mapping lets an op cross to another module, and nothing else does", async () => {
  const { ctx, module, entry } = await parsed(loop);
  const other = Module.parse(ctx, "%k = arith.constant 1 : i32");
  const [b, add] = [Builder.atEnd(other.body), findOp(module, "arith.addi")];
  const mapping = new IRMapping().map(entry.arguments[0], other.body.operations[0]);
  expect(() => b.clone(add, mapping)).toThrow(/from another module/);
  expect([mapping.size, other.body.operations.length]).toEqual([1, 1]);
  b.clone(add, mapping.map(add.operands[0], other.body.operations[0]));
  expect(`${other}`).toContain("arith.addi %c1_i32, %c1_i32");
});

test("wrong mappings are refused", async () => {
  const { module, entry } = await parsed(loop);
  const add = findOp(module, "arith.addi");
  const b = Builder.before(add);
  expect(() => b.clone(add, {})).toThrow(/an IRMapping or a Map/);
  expect(() => b.clone(add, new Map([[add.operands[0], entry]]))).toThrow(/expected a Value/);
  expect(() => new IRMapping().map(entry.arguments, [add])).toThrow(/list of 3 to a list of 1/);
  expect(() => new IRMapping().lookup(add)).toThrow(/nothing is mapped/);
  expect(new IRMapping().lookupOrDefault(add.result)).toBe(add.result);
});

function renew(op, rewriter) {
  const [, x, y] = op.block.arguments;
  const mapping = new IRMapping().map(x, y).map(op.regions[0].blocks[0].arguments, [x]);
  const fresh = rewriter.create("t.new", { results: ["i32"], regions: 1 });
  rewriter.cloneRegionBefore(op.regions[0], fresh.regions[0], mapping);
  rewriter.replaceOp(op, fresh);
  return true;
}

test("a region is cloned in a step, without its mapped arguments, and traced", async () => {
  const { ctx, module, apply } = await prepare({ ir: branches, patterns: [["t.old", renew]] });
  const result = apply({ trace: true, regionSimplification: "disabled" });
  const expected = branches
    .replace("t.old", "t.new")
    .replace("^entry(%a: i32):", "")
    .replace("%a, %x", "%x, %y");
  expect(`${module}`).toBe(`${Module.parse(ctx, expected)}`);
  expect(`${Module.parse(ctx, new TraceReplay(result).irAt(1))}`).toBe(`${module}`);
});

test("a step that fails takes its clones back", async () => {
  const failing = (op, rewriter) => {
    rewriter.clone(op, new IRMapping());
    rewriter.cloneRegionBefore(op.regions[0], op.regions[0].blocks[1]);
    expect(op.regions[0].blocks.length).toBe(6);
    throw new Error("no");
  };
  const { module, before, apply } = await prepare({ ir: branches, patterns: [["t.old", failing]] });
  expect(thrownBy(apply).cause.message).toBe("no");
  expect(`${module}`).toBe(before);
  expect(findOp(module, "t.old").block.arguments[1].uses.length).toBe(1);
});
