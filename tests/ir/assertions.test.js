// Inputs that reach an assertion of upstream's unless they are kept from it.

import { AffineExpr, AffineMap, Builder, Module, run, Type } from "mlir-lab";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";

const options = { allowUnregisteredDialects: true };
const verify = (ir, pipeline = "builtin.module()") => run({ ir, pipeline, options });
const firstError = async (ir) => (await verify(ir)).diagnostics[0];

test("a dense array of indices, which native MLIR reads as garbage, is refused at its type", async () => {
  expect(await firstError('"t.a"() {a = array<index: 1, 2>} : () -> ()')).toMatchObject({
    message: expect.stringContaining("expected integer or float type"),
    column: 20,
  });
});

test("bits may be written as numbers", async () => {
  const { output } = await verify('"t.a"() {a = array<i1: 0, 1>} : () -> ()');
  expect(output).toContain("array<i1: false, true>");
});

test("a cast of an unranked tensor to a scalar is refused", async () => {
  const ir =
    "func.func @f(%x: tensor<*xi8>) {\n%y = arith.extui %x : tensor<*xi8> to i64\nreturn }";
  expect(await firstError(ir)).toMatchObject({ line: 2, code: "mlir-verifier" });
});

test("a region that defines a value which is in use, and then fails to parse, is freed safely", async () => {
  const ir = `%root = pdl.operation (%x : !pdl.value)
    pdl.rewrite %root {
      %x = pdl.operand
      %x = pdl.operand
    }`;
  expect(await firstError(ir)).toMatchObject({
    message: "redefinition of SSA value '%x'",
    line: 4,
  });
});

test("sccp follows a switch on a constant that is narrower than its type", async () => {
  const { output } = await verify(
    `func.func @f() -> i8 {
      %flag = llvm.mlir.constant(2 : i8) : i128
      %a = arith.constant 1 : i8
      %b = arith.constant 7 : i8
      cf.switch %flag : i128, [default: ^end(%a : i8), 2: ^end(%b : i8)]
    ^end(%r: i8):
      return %r : i8
    }`,
    "builtin.module(sccp)",
  );
  expect(output).toMatch(/\^bb1/);
  expect(output).not.toContain("return %c1_i8");
});

test("a size among other unknown ones is not computed from the source's", async () => {
  const { output } = await verify(
    `func.func @f(%t: tensor<?xf32>, %rows: index, %columns: index) -> index {
      %one = arith.constant 1 : index
      %e = tensor.expand_shape %t [[0, 1]] output_shape [%rows, %columns] : tensor<?xf32> into tensor<?x?xf32>
      %size = tensor.dim %e, %one : tensor<?x?xf32>
      return %size : index
    }`,
    "builtin.module(canonicalize)",
  );
  expect(output).toContain("tensor.dim %expanded, %c1");
});

test("sroa on a copy from a slot to itself is an error that keeps the IR", async () => {
  const { status, output } = await verify(
    `llvm.func @f() -> i32 {
      %one = llvm.mlir.constant(1 : i32) : i32
      %size = llvm.mlir.constant(8 : i32) : i32
      %p = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
      "llvm.intr.memmove"(%p, %p, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
      %at = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x i32>
      %r = llvm.load %at : !llvm.ptr -> i32
      llvm.return %r : i32
    }`,
    "builtin.module(sroa)",
  );
  expect([status, output]).toEqual(["error", expect.stringContaining("llvm.intr.memmove")]);
});

test("the ops of a cycle that was erased with the op around it are not visited again", async () => {
  const { status, output } = await run({
    ir: `func.func @f() {
      "t.graph"() ({
        %head = "t.a"(%tail) : (i32) -> i32
        %tail = "t.a"(%head) : (i32) -> i32
      }) : () -> ()
      return
    }`,
    patterns: `Pattern => erase op<t.graph>;`,
    patternLanguage: "pdll",
    options: { ...options, topDown: true },
  });
  expect([status, output.includes("t.")]).toEqual(["ok", false]);
});

test("the clone of an op that has operands but takes none has them too", async () => {
  const { ctx } = await testContext(options);
  const module = Module.parse(ctx, '%x = "t.make"() : () -> i32');
  const [made] = module.body.operations;
  Builder.atEnd(module.body).create("memref.get_global", { operands: [made], results: ["i32"] });
  const [first, second] = module.clone().body.operations;
  expect(second.operands).toEqual([first.result]);
  expect(first.result.uses).toHaveLength(1);
});

test("what the library asks of upstream stays within its contracts", async () => {
  const { ctx } = await testContext();
  const module = Module.parse(ctx, "func.func @f(%x: i32) { return }");
  const [block] = module.body.operations[0].regions[0].blocks;
  const [x] = block.arguments;
  const add = () =>
    Builder.atStart(block).create("arith.addi", { operands: [x, x], successors: [block] });
  const second = AffineExpr.getDim(ctx, 1);

  expect(module.operation.next).toBeNull();
  expect(add).toThrow("only a terminator has any");
  expect(() => Type.parse(ctx, "")).toThrow('invalid type "": expected');
  expect(() =>
    AffineMap.getIdentity(ctx, 1).replace(AffineExpr.getDim(ctx, 0), second, 1, 0),
  ).toThrow("there is no d1 among 1 dimension");
});
