// Each of these crashes native MLIR 19's C API, or gets a wrong answer from it in silence.

import * as ir from "mlir-lab";
import { describe, expect, test } from "vitest";
import { findOp, testContext } from "../support/contexts.js";
import { addition, bodyOf, onAddition, thrownBy } from "../support/rewriting.js";

const { applyPatternsGreedily, Attribute, Builder, MLIRError, Module, PDLModule, Type } = ir;
const keepX = onAddition("replace %root with (%x : !pdl.value)");

async function scene() {
  const [{ ctx }, { ctx: other }] = [await testContext(), await testContext()];
  const module = Module.parse(ctx, addition);
  const add = findOp(module, "arith.addi");
  return { ctx, other, module, add, func: add.parent };
}

describe("misuse throws, and leaves the IR as it was and the context usable", () => {
  test.each([
    [
      "an attribute of another context",
      ({ add, other }) => add.attributes.set("k", ir.UnitAttr.get(other)),
      MLIRError,
      /another context/,
    ],
    [
      "a type of another context",
      ({ add, other }) => add.result.setType(Type.parse(other, "i32")),
      MLIRError,
      /another context/,
    ],
    [
      "a type of another context inside a new type",
      ({ ctx, other }) => ir.TupleType.get(ctx, [Type.parse(other, "i32")]),
      MLIRError,
      /another context/,
    ],
    [
      "a location of another context",
      ({ add, other }) => {
        add.location = ir.Location.unknown(other);
      },
      MLIRError,
      /another context/,
    ],
    [
      "a value of another context",
      ({ add, other }) => add.setOperand(0, findOp(Module.parse(other, addition), "arith.addi")),
      MLIRError,
      /another context/,
    ],
    [
      "patterns of another context",
      ({ module, other }) => applyPatternsGreedily(module, PDLModule.parse(other, keepX).freeze()),
      MLIRError,
      /another context/,
    ],
    [
      "passes of another context",
      ({ module, other }) => ir.PassManager.parse(other, "builtin.module(cse)").run(module),
      MLIRError,
      /another context/,
    ],
    [
      "erasing an op that is used",
      ({ add }) => add.erase(),
      MLIRError,
      /still used by 'func.return'/,
    ],
    [
      "erasing an argument that is used",
      ({ add }) => add.block.eraseArgument(1),
      MLIRError,
      /'arith.addi' on line 2 still uses/,
    ],
    ["erasing a module's body", ({ module }) => module.body.erase(), MLIRError, /exactly one/],
    [
      "moving a top-level module",
      ({ ctx, module }) => Module.create(ctx).body.append(module.operation),
      MLIRError,
      /top-level module/,
    ],
    [
      "moving an op into itself",
      ({ add, func }) => add.block.append(func),
      MLIRError,
      /into itself/,
    ],
    ["an operand out of range", ({ add }) => add.setOperand(2, add), RangeError, /from 0 to 1/],
    [
      "an operand where there is none",
      ({ add, func }) => func.setOperand(0, add),
      RangeError,
      /none/,
    ],
    [
      "inferring a type from missing operands, with a successor to hide that",
      ({ add }) => Builder.before(add).create("arith.addi", { successors: [add.block] }),
      MLIRError,
      /cannot infer .* requires 0 successors/,
    ],
    [
      "a symbol as an attribute's name",
      ({ add }) => add.attributes.set(Symbol(), new Date()),
      TypeError,
      /name must be a string/,
    ],
    [
      "a successor out of range",
      ({ add }) => add.setSuccessor(0, add.block),
      RangeError,
      /successor/,
    ],
    ["an argument out of range", ({ add }) => add.block.eraseArgument(-1), RangeError, /argument/],
    ["the one result of an op that has none", ({ func }) => func.result, RangeError, /0 results/],
    [
      "a dimension out of range",
      ({ ctx }) => Type.parse(ctx, "tensor<2xi8>").getDimSize(1),
      RangeError,
      /dimension/,
    ],
    [
      "an integer of a float type",
      ({ ctx }) => ir.IntegerAttr.get(Type.parse(ctx, "f32"), 1),
      TypeError,
      /not the type f32/,
    ],
    [
      "a float of an integer type",
      ({ ctx }) => ir.FloatAttr.get(Type.parse(ctx, "i32"), 1.5),
      TypeError,
      /FloatType/,
    ],
    [
      "the splat value of what is no splat",
      ({ ctx }) => Attribute.parse(ctx, "dense<[1, 2]> : tensor<2xi8>").getSplatValue(),
      RangeError,
      /not a splat/,
    ],
    [
      "an inherent attribute of the wrong kind",
      ({ ctx, func }) => func.attributes.set("sym_name", Attribute.parse(ctx, "1")),
      MLIRError,
      /not of the kind/,
    ],
    [
      "a block where an op is due",
      ({ add }) => add.isAncestorOf(add.block),
      TypeError,
      /expected an Operation, not a Block/,
    ],
    [
      "making a type with new",
      ({ ctx }) => new ir.IntegerType(ctx, 32),
      TypeError,
      /not made with 'new'/,
    ],
  ])("%s", async (_, misuse, kind, message) => {
    const objects = await scene();
    const { ctx, module } = objects;
    const before = module.toString({ debugInfo: true });
    const error = thrownBy(() => misuse(objects));
    expect([error.constructor, error.message]).toEqual([kind, expect.stringMatching(message)]);
    expect(module.toString({ debugInfo: true })).toBe(before);
    applyPatternsGreedily(module, PDLModule.parse(ctx, keepX).freeze());
    expect(bodyOf(module)).toEqual(["return %arg0 : i32"]);
  });
});

describe("a handle goes stale", () => {
  test.each([
    [
      "a rewrite replaces its op",
      ({ ctx, module }) => applyPatternsGreedily(module, PDLModule.parse(ctx, keepX).freeze()),
      2,
    ],
    ["the op around it is erased", ({ func }) => func.erase(), 5],
    ["its module is disposed of", ({ module }) => module.dispose(), 5],
    ["its context is disposed of", ({ ctx }) => ctx.dispose(), 5],
  ])("when %s", async (_, end, staleCount) => {
    const objects = await scene();
    const { add } = objects;
    const handles = [add, add.result, add.block, add.block.region, add.operands[0]];
    end(objects);
    expect(handles.map(({ isValid }) => isValid)).toEqual(
      handles.map((_, index) => index >= staleCount),
    );
    for (const stale of handles.slice(0, staleCount))
      expect(() => String(stale)).toThrow(MLIRError);
  });
});

test("a module can be disposed of twice, also after its context", async () => {
  const { ctx, module } = await scene();
  const second = module.clone();
  module.dispose();
  module.dispose();
  ctx.dispose();
  second.dispose();
  expect(() => String(second)).toThrow(/context was disposed/);
});

test("patterns leave their module as it was, and outlive it", async () => {
  const { ctx, module } = await scene();
  const source = Module.parse(ctx, keepX);
  const [before, pdl] = [String(source), new PDLModule(source)];
  const frozen = pdl.freeze();
  expect(String(source)).toBe(before);
  source.dispose();
  pdl.dispose();
  applyPatternsGreedily(module, frozen);
  expect(bodyOf(module)).toEqual(["return %arg0 : i32"]);
});

test("a pattern loads the dialect of the op that it creates", async () => {
  const { ctx, module } = await scene();
  const pdl = PDLModule.parsePDLL(
    ctx,
    "Pattern => replace op<arith.addi>(x: Value, y: Value) with op<math.absi>(x);",
  );
  applyPatternsGreedily(module, pdl.freeze());
  expect(bodyOf(module)[0]).toBe("%0 = math.absi %arg0 : i32");
});

test("appending an op that is in a block moves it", async () => {
  const { module, func } = await scene();
  const copy = func.clone();
  module.body.append(func);
  expect(module.body.operations.map((op) => op === copy)).toEqual([true, false]);
});

test("a pre-order walk may erase the op that it is at", async () => {
  const { module } = await scene();
  const visited = [];
  const visit = (op) => {
    visited.push(op.name);
    if (op.name === "func.func") op.erase();
  };
  module.operation.walk(visit, { order: "pre" });
  expect(visited).toEqual(["builtin.module", "func.func"]);
});

test("what another class has is absent, not garbage", async () => {
  const { ctx, add } = await scene();
  const [argument] = add.operands;
  const i32 = argument.type;
  expect([argument.owner === add.block, argument.definingOp, argument.resultNumber]).toEqual([
    true,
    null,
    undefined,
  ]);
  expect([add.operands[2], add.results[1], i32.rank, i32.setBody]).toEqual(
    Array(4).fill(undefined),
  );
  expect(Attribute.parse(ctx, '"7"').unsignedValue).toBeUndefined();
});

test("indices are converted by value, not read as the bytes of narrower integers", async () => {
  const { ctx } = await scene();
  const dense = ir.DenseElementsAttr.get(Type.parse(ctx, "tensor<2xindex>"), Int32Array.of(1, -2));
  expect(String(dense)).toBe("dense<[1, -2]> : tensor<2xindex>");
});

test("an op inside a broken one can be verified and printed", async () => {
  const { module, add, func } = await scene();
  func.attributes.delete("function_type");
  expect(() => add.next.verify()).toThrow(/requires attribute 'function_type'/);
  expect(add.next.toString({ localScope: true })).toContain('"func.return"');
  expect(Builder.atEnd(module.body).create("builtin.module", { regions: 1 }).isValid).toBe(true);
});
