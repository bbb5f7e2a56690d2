// Arguments in, and results out.

import { Attribute, evaluate, Module, run } from "mlir-lab";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { executed, failure, fullContext } from "./support.js";

const identity = (type) => `func.func @same(%x: ${type}) -> ${type} {\n  return %x : ${type}\n}`;

test.each([
  ["i8", "-128"],
  ["i8", "255", "-1"],
  ["ui8", "255"],
  ["i32", " 0x10 : i32 ", "16"],
  ["i1", "true"],
  ["index", "-9223372036854775808"],
  ["i128", "-170141183460469231731687303715884105728"],
  ["f32", "3", "3.0"],
  ["f32", "0.1"],
  ["f32", "0xFF800000", "-inf"],
  ["f32", "1e20", "1.0e+20"],
  ["f64", "0.30000000000000004"],
  ["f64", "-0.0"],
  ["f64", "nan"],
  ["f16", "0.1"],
  ["bf16", "3.14"],
  ["i32", "poison"],
  ["complex<f32>", "(1.0, -2.5)"],
  ["vector<2x2xi8>", "dense<[[1, 2], [3, 4]]>"],
  ["vector<3xi1>", "dense<true>", "dense<[true, true, true]>"],
  ["tensor<2xf32>", "dense<[1, 2]>", "dense<[1.0, 2.0]>"],
  ["tensor<2x2xi32>", "dense<7>", "dense<[[7, 7], [7, 7]]>"],
  ["tensor<f32>", "dense<1.5>"],
  ["tensor<?x?xi32>", "[[1, 2, 3]]", "dense<[[1, 2, 3]]>"],
  ["tensor<?xi32>", "dense<0> : tensor<3xi32>", "dense<[0, 0, 0]>"],
  ["tensor<?xi32>", "dense<[]>"],
  ["tensor<?x3xi32>", "dense<> : tensor<0x3xi32>", "dense<[]> : tensor<0x3xi32>"],
  ["tensor<*xi1>", "dense<[[true], [false]]>"],
  ["tensor<?xcomplex<f64>>", "dense<[(1.0, 2.0)]>"],
  ["memref<?xvector<2xi16>>", "dense<[[1, 2], [3, 4]]>"],
  ["memref<2x?xindex, strided<[1, ?], offset: 3>>", "dense<[[1, 2], [3, 4]]>"],
  ["!llvm.struct<(i8, array<2 x f64>)>", "[1, [2.5, 3.5]]"],
])("%s takes %s", async (type, given, written = given) => {
  const { ctx } = await fullContext();
  const module = Module.parse(ctx, identity(type));
  expect(evaluate(module, { arguments: [given] })).toMatchObject({
    results: [written],
    resultTypes: [type],
  });
  expect(evaluate(module, { arguments: [written] }).results).toEqual([written]);
});

test.each([
  ["i8", "256", "256 does not fit i8"],
  ["i8", "-129", "-129 does not fit i8"],
  ["i32", "1.5", "it has '1.5' where an integer should be"],
  ["i32", "", "it ends where an integer should follow"],
  ["i32", "1 2", "it has '2' where its end should be"],
  ["i32", "1 : i64", "it has the type i64"],
  ["i32", "1 : nonsense", "what follows the colon is no type"],
  ["f32", "один", "it has 'один' where a number should be"],
  ["tensor<2xi32>", "dense<[1, 2, 3]>", "dimension 0 has the size 2, but a row of it has 3"],
  ["tensor<?x?xi32>", "[[1, 2], [3]]", "dimension 1 has the size 2, but a row of it has 1"],
  ["tensor<2x2xi32>", "dense<[1, 2]>", "it has '1' where '[' should be"],
  ["tensor<2xi32>", "dense<0> : tensor<3xi32>", "it has the shape 3"],
  ["tensor<?xi32>", "dense<0>", "one value does not tell the dynamic sizes"],
  ["tensor<?xi32>", "dense<0> : tensor<99999999999xi32>", "more than 4194304 numbers"],
  ["tensor<*xi32>", "[".repeat(5000), "more than 16 dimensions"],
  ["!llvm.ptr", "4096", "null, or a buffer with its type"],
])("%s refuses %.30s", async (type, given, reason) => {
  expect(await failure(identity(type), { arguments: [given] })).toMatchObject({
    code: "invalid-argument",
    line: 1,
    column: 17,
    message: expect.stringContaining(reason),
  });
});

test("arguments may be attributes and plain values", async () => {
  const { ctx } = await fullContext();
  const module = Module.parse(ctx, identity("tensor<?xf64>"));
  const given = [
    [1, 2n],
    Float64Array.of(1, 2),
    Attribute.parse(ctx, "dense<[1.0, 2.0]> : tensor<2xf64>"),
  ];
  for (const one of given)
    expect(evaluate(module, { arguments: [one] }).results).toEqual(["dense<[1.0, 2.0]>"]);
  expect(() => evaluate(module, { arguments: [{}] })).toThrow(TypeError);
  expect(() => evaluate(module)).toThrow("@same takes 1 argument (tensor<?xf64>), but is given 0");
});

test("what is left in a memref or behind a pointer is given by its name", async () => {
  const text = `func.func @f(%t: tensor<1xi32>, %out: memref<2xi32>, %p: !llvm.ptr) {
    %c0 = arith.constant 0 : index
    %v = tensor.extract %t[%c0] : tensor<1xi32>
    memref.store %v, %out[%c0] : memref<2xi32>
    llvm.store %v, %p : i32, !llvm.ptr
    return
  }`;
  const { memory } = await executed(text, {
    arguments: ["[258]", "[0, 9]", "dense<7> : memref<5xi8>"],
  });
  expect(memory).toEqual([
    { argument: 1, name: "out", value: "dense<[258, 9]>" },
    { argument: 2, name: "p", value: "dense<[2, 1, 0, 0, 7]> : memref<5xi8>" },
  ]);
});

test("the entry is main, or the only public function, or must be named", async () => {
  const functions = (...names) =>
    names
      .map(
        (name, at) => `func.func ${name}() -> i8 { %c = arith.constant ${at} : i8 return %c : i8 }`,
      )
      .join("\n");
  const outcome = async (ir, entry) => {
    const { execution, diagnostics } = await run({ ir, exec: { entry } });
    return execution?.results[0] ?? diagnostics[0].message;
  };
  expect(await outcome(functions("@a", "@main"))).toBe("1");
  expect(await outcome(functions("private @a", "@b"))).toBe("1");
  expect(await outcome(`module @inner { ${functions("@a", "@b")} }`, "@b")).toBe("1");
  expect(await outcome(functions("@a", "@b"))).toMatch(/no function @main .* one of @a, @b/);
  expect(await outcome(functions("@a"), "c")).toMatch(/no function @c /);
  expect(await outcome("")).toMatch(/nothing to run/);
});

test("the small engine runs arithmetic on scalars, and names the full one for the rest", async () => {
  const { ctx } = await testContext();
  const divide = Module.parse(
    ctx,
    "func.func @f(%a: i32, %b: i32) -> i32 {\n%r = arith.divsi %a, %b : i32\nreturn %r : i32\n}",
  );
  expect(evaluate(divide, { arguments: [-7, 2] })).toMatchObject({
    results: ["-3"],
    printed: "",
    finished: true,
  });
  expect(() => evaluate(divide, { arguments: [1, 0] })).toThrow(
    /2:6: error: 'arith.divsi' is undefined/,
  );
  const tensors = Module.parse(ctx, identity("tensor<1xi8>"));
  expect(() => evaluate(tensors, { arguments: [[1]] })).toThrow(/engine: "full"/);
});
