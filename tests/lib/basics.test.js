import {
  Builder,
  Context,
  IntegerAttr,
  IntegerType,
  MLIRError,
  Module,
  PassManager,
  Type,
} from "mlir-lab";
import { expect, test } from "vitest";
import { findOp, testContext } from "../support/contexts.js";
import { addition, thrownBy } from "../support/rewriting.js";

test("a parse error is thrown with its place, and the context goes on", async () => {
  const { ctx } = await testContext();
  const error = thrownBy(() =>
    Module.parse(ctx, addition.replace("%b :", "%c :"), { fileName: "a.mlir" }),
  );
  expect(error).toBeInstanceOf(MLIRError);
  expect(error.diagnostics[0]).toMatchObject({ severity: "error", file: "a.mlir", line: 2 });
  expect(findOp(Module.parse(ctx, addition), "arith.addi").operands).toHaveLength(2);
});

test("an op that does not verify throws, with its notes", async () => {
  const { ctx } = await testContext();
  const module = Module.parse(ctx, addition);
  const add = findOp(module, "arith.addi");
  add.setOperand(0, add.result);
  const [error] = thrownBy(() => module.operation.verify()).diagnostics;
  expect([error.message, error.notes[0].message]).toEqual([
    "operand #0 does not dominate this use",
    "operand defined here (op in the same block)",
  ]);
});

test("handles go stale when a pass erases their op, and stay so when its memory is reused", async () => {
  const { ctx } = await testContext();
  const module = Module.parse(ctx, addition.replace("return %r", "return %a"));
  const dead = findOp(module, "arith.addi");
  const { result } = dead;
  PassManager.parse(ctx, "builtin.module(canonicalize)").run(module);
  // More often than a slot has generations.
  for (let i = 0; i < 600; i++) {
    const op = Builder.atEnd(module.body).create("builtin.module", { regions: 1 });
    expect([dead.isValid, result.isValid]).toEqual([false, false]);
    op.erase();
  }
  expect(() => dead.name).toThrow(/the op was erased/);
});

test("a disposed context throws, and does not touch another", async () => {
  const { ctx } = await testContext();
  const other = await Context.create();
  const type = Type.parse(other, "i32");
  other.dispose();
  expect(() => type.toString()).toThrow(/the context was disposed/);
  expect(Type.parse(ctx, "i32").equals(type)).toBe(false);
});

test.each([
  [8, 255, -1n, 255n],
  [8, -128n, -128n, 128n],
  [1, 1, 1n, 1n],
  [64, 2n ** 63n - 1n, 2n ** 63n - 1n, 2n ** 63n - 1n],
  [100, 2n ** 100n - 2n, -2n, 2n ** 100n - 2n],
])("an i%i made from %s reads as %s", async (width, given, value, unsignedValue) => {
  const { ctx } = await testContext();
  const attribute = IntegerAttr.get(IntegerType.getSignless(ctx, width), given);
  expect([attribute.value, attribute.unsignedValue]).toEqual([value, unsignedValue]);
});

test("an integer that does not fit is refused, unless it may wrap", async () => {
  const i8 = IntegerType.getSignless((await testContext()).ctx, 8);
  for (const wrong of [256, -129, 1.5, 2 ** 53])
    expect(() => IntegerAttr.get(i8, wrong)).toThrow(RangeError);
  expect(IntegerAttr.get(i8, 257, { wrap: true }).value).toBe(1n);
});
