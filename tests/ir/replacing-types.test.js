import { IntegerType, Module, TraceReplay, Type } from "mlir-lab";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";
import { prepare, thrownBy } from "../support/rewriting.js";

const dialect = `irdl.dialect @toy {
  irdl.type @box { %t = irdl.any  irdl.parameters(%t) }
  irdl.attribute @of { %t = irdl.any  irdl.parameters(%t) }
  irdl.type @word { %t = irdl.is i32  irdl.parameters(%t) }
}`;

async function context() {
  const { ctx } = await testContext({ allowUnregisteredDialects: true });
  ctx.loadIRDL(dialect);
  return ctx;
}

const program = (type) => `func.func @f(%x: ${type}, %m: memref<?x${type}, 1>) -> ${type} {
  %k = arith.constant -3 : ${type}
  %d = arith.constant dense<[1, -2]> : vector<2x${type}>
  %c = arith.cmpi slt, %x, %k : ${type}
  "t.op"(%c, %d) <{p = ${type}}> {a = [{b = tuple<${type}>}], n = 5 : i64} : (i1, vector<2x${type}>) -> ()
  cf.br ^next(%k : ${type})
^next(%y: ${type}):
  return %y : ${type}
}`;

test.each([
  ["i32", "i64"],
  ["i64", "i8"],
  ["i32", "index"],
])("%s becomes %s throughout", async (from, to) => {
  const module = Module.parse(await context(), program(from));
  module.operation.replaceTypes(new Map([[from, to]]));
  const native = runNative("mlir-opt", ["--allow-unregistered-dialect"], program(to));
  expect(`${module}`.trim()).toBe(native.stdout.trim());
});

test.each([
  "complex<$>",
  "vector<[2]x$>",
  "tensor<2x$, #toy.of<$>>",
  "tensor<*x$>",
  "memref<2x$, strided<[2]>>",
  "memref<*x$, 3>",
  "($) -> (f32, $)",
  "!llvm.func<f32 ($, ...)>",
  "!llvm.struct<packed (array<2 x $>, ptr)>",
  "!toy.box<!toy.box<[$]>>",
])("the parts of %s are replaced", async (shape) => {
  const ctx = await context();
  const [from, to] = ["i32", "i16"].map((part) => Type.parse(ctx, shape.replaceAll("$", part)));
  const halve = (type) => (type instanceof IntegerType ? `i${type.width / 2}` : undefined);
  expect(`${from.replaceTypes(halve)}`).toBe(`${to}`);
});

test("a replacement is taken as it is", async () => {
  const type = Type.parse(await context(), "(i32) -> f32");
  const map = new Map(Object.entries({ i32: "tuple<i32, f32>", f32: "i32" }));
  expect(`${type.replaceTypes(map)}`).toBe("(tuple<i32, f32>) -> i32");
});

test.each([
  ['%0 = "t.a"() : () -> vector<2xi32>', "tuple<>", "invalid-type"],
  ['%0 = "t.a"() : () -> !toy.word<i32>', "i8", "invalid-type"],
  ['%0 = "t.a"() : () -> !llvm.struct<"s", (i32)>', "i8", "struct-body-fixed"],
  ["%0 = arith.constant 300 : i32", "i8", "invalid-attribute"],
  ["%0 = arith.constant 1 : i32", "f32", "invalid-attribute"],
])("%s with %s is refused at its line, and nothing changes", async (line, to, code) => {
  const module = Module.parse(await context(), `%first = "t.a"() : () -> i32\n${line}`);
  const before = `${module}`;
  const error = thrownBy(() => module.operation.replaceTypes(new Map([["i32", to]])));
  expect(error.diagnostics).toMatchObject([{ code, line: 2 }]);
  expect(`${module}`).toBe(before);
});

test("in a pattern it is one step, which is traced and can be undone", async () => {
  let fails = true;
  const widen = (op) => {
    if (!`${op.attributes.get("function_type")}`.includes("i32")) return false;
    op.replaceTypes(new Map([["i32", "i64"]]));
    if (fails) throw new Error("no");
    return true;
  };
  const setup = { ir: program("i32"), patterns: [["func.func", widen]] };
  const { ctx, module, before, apply } = await prepare(setup);
  const options = { fold: false, cseConstants: false, regionSimplification: "disabled" };
  expect(thrownBy(() => apply(options)).cause.message).toBe("no");
  expect(`${module}`).toBe(before);
  fails = false;
  const result = apply({ ...options, trace: true });
  expect(`${module}`).toBe(`${Module.parse(ctx, program("i64"))}`);
  expect(`${Module.parse(ctx, new TraceReplay(result).irAt(1))}`).toBe(`${module}`);
});
