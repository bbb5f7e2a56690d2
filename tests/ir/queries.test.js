import * as lab from "mlir-lab";
import * as llvm from "mlir-lab/dialects/llvm";
import { describe, expect, test } from "vitest";
import { findOp, testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";
import { thrownBy } from "../support/rewriting.js";

const { Attribute, Builder, IntegerAttr, Module, matchConstant } = lab;

const text = `func.func @f(%c: i1, %x: i32, %m: memref<i32>) -> i32 {
  %two = arith.constant 2 : i32
  %half = arith.divsi %x, %two : i32
  %ratio = arith.divui %x, %x : i32
  cf.cond_br %c, ^left, ^right
^left:
  %loaded = memref.load %m[] : memref<i32>
  cf.br ^join
^right:
  scf.if %c {
    memref.store %x, %m[] : memref<i32>
  }
  cf.br ^join
^join:
  %sum = arith.addi %half, %x : i32
  return %sum : i32
}`;

async function parsed(source = text) {
  const { ctx } = await testContext({ allowUnregisteredDialects: true });
  const module = Module.parse(ctx, source);
  const op = (name) => findOp(module, name);
  return { ctx, module, op, blocks: source === text && op("func.func").regions[0].blocks };
}

describe("dominance", () => {
  test("of the blocks of a diamond", async () => {
    const { blocks } = await parsed();
    const table = (method) => blocks.map((a) => blocks.map((b) => Number(a[method](b))).join(""));
    expect(table("dominates")).toEqual(["1111", "0100", "0010", "0001"]);
    expect(table("properlyDominates")).toEqual(["0111", "0000", "0000", "0000"]);
    expect(table("postDominates")).toEqual(["1000", "0100", "0010", "1111"]);
    expect(table("properlyPostDominates")).toEqual(["0000", "0000", "0000", "1110"]);
  });

  test("of ops and values", async () => {
    const { ctx, module, op, blocks } = await parsed();
    const [half, load, store, sum] = [
      "arith.divsi",
      "memref.load",
      "memref.store",
      "arith.addi",
    ].map(op);
    expect([half.dominates(store), load.dominates(sum), sum.postDominates(load)]).toEqual([
      true,
      false,
      true,
    ]);
    expect([sum.dominates(sum), sum.properlyDominates(sum)]).toEqual([true, false]);
    expect([sum.result.dominates(sum), sum.result.properlyDominates(sum)]).toEqual([true, false]);
    expect(blocks[0].arguments[1].properlyDominates(store)).toBe(true);
    const top = module.operation;
    expect([top.properlyDominates(sum), sum.dominates(top), sum.result.dominates(top)]).toEqual([
      true,
      false,
      false,
    ]);
    expect(half.dominates(findOp(Module.parse(ctx, text), "arith.addi"))).toBe(false);
  });

  test("follows changes, bears open blocks, and refuses stray branches", async () => {
    const { op, blocks } = await parsed();
    const [, left, right, join] = blocks;
    const branch = right.terminator;
    Builder.atEnd(right).create("t.after");
    expect(thrownBy(() => join.postDominates(left)).diagnostics).toMatchObject([
      { code: "invalid-op", line: 13 },
    ]);
    expect(op("arith.constant").dominates(op("arith.divsi"))).toBe(true);
    expect(
      thrownBy(() => op("arith.divsi").postDominates(op("arith.constant"))).diagnostics,
    ).toMatchObject([{ code: "invalid-op", line: 13 }]);
    branch.erase();
    join.createAfter();
    expect([left.dominates(join), join.postDominates(left)]).toEqual([true, true]);
  });
});

describe("hasTrait", () => {
  // As upstream's .td files declare them.
  test.each([
    ["Commutative", "arith.addi", "arith.divsi"],
    ["IsCommutative", "arith.addi", "arith.divsi"],
    ["Terminator", "cf.br", "scf.if"],
    ["ConstantLike", "arith.constant", "arith.addi"],
    ["IsolatedFromAbove", "func.func", "scf.if"],
    ["Pure", "arith.addi", "arith.divsi"],
    ["NoMemoryEffect", "arith.divsi", "memref.load"],
    ["RecursiveMemoryEffects", "scf.if", "memref.store"],
    ["ElementwiseMappable", "arith.addi", "arith.constant"],
    ["GraphRegionNoTerminator", "builtin.module", "func.func"],
    ["ReturnLike", "func.return", "cf.br"],
    ["Symbol", "func.func", "scf.if"],
    ["FunctionOpInterface", "func.func", "builtin.module"],
    ["BranchOpInterface", "cf.br", "func.return"],
  ])("%s holds for %s and not for %s", async (trait, yes, no) => {
    const { op } = await parsed();
    expect([op(yes).hasTrait(trait), op(no).hasTrait(trait)]).toEqual([true, false]);
  });

  test.each([
    ["Comutative", /did you mean 'Commutative'/],
    ["LoopLike", /did you mean 'LoopLikeOpInterface'/],
    ["HasParent", /takes no parameters/],
  ])("%s is unknown", async (name, message) => {
    const { op } = await parsed();
    expect(thrownBy(() => op("cf.br").hasTrait(name)).diagnostics).toMatchObject([
      { code: "unknown-trait", data: { name }, message: expect.stringMatching(message) },
    ]);
  });
});

describe("constants and effects", () => {
  const questions = [
    lab.isMemoryEffectFree,
    lab.isSpeculatable,
    lab.isPure,
    lab.wouldOpBeTriviallyDead,
    lab.isOpTriviallyDead,
  ];
  const answers = (op) => questions.map((ask) => Number(ask(op))).join("");

  test.each([
    ["arith.addi", "11110"],
    ["arith.divsi", "11110"],
    ["arith.divui", "10011"],
    ["memref.load", "00011"],
    ["scf.if", "00000"],
    ["func.return", "11100"],
  ])("of %s", async (name, expected) => {
    const { op } = await parsed();
    expect(answers(op(name))).toBe(expected);
    // The same must hold where the module is not known to be valid.
    Builder.before(op("arith.constant")).create("t.new");
    expect(answers(op(name))).toBe(expected);
  });

  test("a constant matches as an op and as a value", async () => {
    const { op, blocks } = await parsed();
    const two = op("arith.constant");
    const subjects = [two, two.result, op("arith.addi"), op("cf.br"), blocks[0].arguments[0]];
    expect(subjects.map((each) => `${matchConstant(each)}`)).toEqual([
      "2 : i32",
      "2 : i32",
      "null",
      "null",
      "null",
    ]);
  });

  test("an invalid op is no constant, and may have any effect", async () => {
    const { op } = await parsed();
    op("arith.constant").attributes.delete("value");
    op("memref.load").setOperands([]);
    expect(matchConstant(op("arith.constant"))).toBe(null);
    expect([answers(op("arith.divsi")), answers(op("memref.load"))]).toEqual(["00000", "00000"]);
  });
});

test("IntegerAttr.dynCast reads a boolean, which stays a BoolAttr", async () => {
  const { ctx } = await testContext();
  const [yes, seven, word] = ["true", "7", '"a"'].map((each) => Attribute.parse(ctx, each));
  expect([yes.value, yes instanceof IntegerAttr]).toEqual([true, false]);
  expect([IntegerAttr.dynCast(yes).unsignedValue, IntegerAttr.dynCast(yes).equals(yes)]).toEqual([
    1n,
    true,
  ]);
  expect([seven, word, null].map((each) => IntegerAttr.dynCast(each)?.value)).toEqual([
    7n,
    undefined,
    undefined,
  ]);
  expect(() => IntegerAttr.dynCast(7)).toThrow(TypeError);
});

test("kDynamicIndex is what native MLIR puts for a dynamic index", () => {
  const gep = `llvm.func @f(%p: !llvm.ptr, %i: i64) {
    %q = llvm.getelementptr %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.array<2 x i8>
    llvm.return
  }`;
  expect(runNative("mlir-opt", ["--mlir-print-op-generic"], gep).stdout).toContain(
    `rawConstantIndices = array<i32: ${llvm.kDynamicIndex}, 1>`,
  );
});

test("is and walk select ops by name", async () => {
  const { module, op } = await parsed();
  const lines = [];
  module.operation.walk("cf.br", (each) => lines.push(each.block.operations[0].name), {
    order: "pre",
  });
  expect(lines).toEqual(["memref.load", "scf.if"]);
  expect([op("cf.br").is("cf.br"), op("cf.br").is("cf.cond_br")]).toEqual([true, false]);
});
