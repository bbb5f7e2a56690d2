import fc from "fast-check";
import * as ir from "mlir-lab";
import { describe, expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { seed } from "../support/extent.js";

const { AffineExpr, AffineMap, Attribute, DenseElementsAttr, IntegerSet, MLIRError, Type } = ir;

test.each([
  [
    "{a = 1 : i8, b}",
    (ctx) =>
      ir.DictionaryAttr.get(ctx, { b: ir.UnitAttr.get(ctx), a: Attribute.parse(ctx, "1 : i8") }),
    (dict) => [[...dict].join(";"), dict.size, dict.has("c"), dict.get("a").value],
    ["a,1 : i8;b,unit", 2, false, 1n],
  ],
  ["@f", (ctx) => ir.FlatSymbolRefAttr.get(ctx, "f"), (ref) => [ref.value, ref.path], ["f", ["f"]]],
  [
    "@a::@b::@c",
    (ctx) => ir.SymbolRefAttr.get(ctx, ["a", "b", "c"]),
    (ref) => ref.path,
    ["a", "b", "c"],
  ],
  [
    '"\\FF\\00"',
    (ctx) => ir.StringAttr.get(ctx, Uint8Array.of(255, 0)),
    (text) => [...text.valueBytes],
    [255, 0],
  ],
  [
    '"é" : i8',
    (ctx) => ir.StringAttr.getTyped(Type.parse(ctx, "i8"), "é"),
    (text) => text.value,
    "é",
  ],
  ["0.1 : f32", (ctx) => ir.FloatAttr.getF32(ctx, 0.1), (float) => float.value, Math.fround(0.1)],
  [
    "#toy.level<3>",
    (ctx) => ir.OpaqueAttr.get(ctx, "toy", "level<3>"),
    (opaque) => [opaque.dialectNamespace, opaque.data],
    ["toy", "level<3>"],
  ],
  [
    "array<i1: true, false>",
    (ctx) => ir.DenseBoolArrayAttr.get(ctx, [true, false]),
    (array) => array.values,
    [true, false],
  ],
  [
    "array<i8: -1, 2>",
    (ctx) => ir.DenseI8ArrayAttr.get(ctx, [255, 2]),
    (array) => array.values,
    [-1, 2],
  ],
  ["array<i16>", (ctx) => ir.DenseI16ArrayAttr.get(ctx, []), (array) => array.values, []],
  [
    "array<i32: 7, -8>",
    (ctx) => ir.DenseI32ArrayAttr.get(ctx, Int32Array.of(6, 7, -8).subarray(1)),
    (array) => [array.length, array.values],
    [2, [7, -8]],
  ],
  [
    "array<i64: -9223372036854775808, 4>",
    (ctx) => ir.DenseI64ArrayAttr.get(ctx, [ir.ShapedType.dynamic, 4]),
    (array) => array.values,
    [-(2n ** 63n), 4n],
  ],
  [
    "array<f32: 1.5>",
    (ctx) => ir.DenseF32ArrayAttr.get(ctx, [1.5]),
    (array) => array.values,
    [1.5],
  ],
  [
    "array<f64: 0.1>",
    (ctx) => ir.DenseF64ArrayAttr.get(ctx, [0.1]),
    (array) => array.values,
    [0.1],
  ],
])("%s is built as it is parsed, and can be read", async (text, build, read, expected) => {
  const { ctx } = await testContext({ allowUnregisteredDialects: true });
  const parsed = Attribute.parse(ctx, text);
  expect(build(ctx)).toBe(parsed);
  expect(read(parsed)).toEqual(expected);
});

describe("dense elements", () => {
  test.each([
    ["[[1, -2], [3, 4]]", "tensor<2x2xi32>", [1n, -2n, 3n, 4n], Int32Array],
    ["[1, 255]", "vector<2xui8>", [1n, 255n], Uint8Array],
    ["[-4, 3]", "tensor<2xi3>", [-4n, 3n], Int8Array],
    ["[-1, 70000]", "tensor<2xi24>", [-1n, 70000n], Int32Array],
    ["[5, -6]", "tensor<2xindex>", [5n, -6n], BigInt64Array],
    [
      "[1, 0, 0, 0, 0, 0, 0, 0, 1]",
      "tensor<9xi1>",
      [1n, 0n, 0n, 0n, 0n, 0n, 0n, 0n, 1n],
      Uint8Array,
    ],
    ["true", "tensor<3xi1>", [1n, 1n, 1n], Uint8Array],
    ["7", "tensor<5xi16>", [7n, 7n, 7n, 7n, 7n], Int16Array],
    ["", "tensor<0x4xi64>", [], BigInt64Array],
    ["[(1, 2), (3, 4)]", "tensor<2xcomplex<i8>>", [1n, 2n, 3n, 4n], Int8Array],
    ["(1.0, 2.0)", "tensor<2xcomplex<f32>>", [1, 2, 1, 2], Float32Array],
    ["[0.1, -0.0]", "tensor<2xf64>", [0.1, -0], Float64Array],
    ...["f16", "bf16", "tf32", "f32", "f8E5M2", "f8E4M3FN"].map((type) => [
      "[1.5, -3.0]",
      `tensor<2x${type}>`,
      [1.5, -3],
      Float32Array,
    ]),
    ...["f80", "f128"].map((type) => ["[1.5, -3.0]", `tensor<2x${type}>`, [1.5, -3], Float64Array]),
  ])("dense<%s> : %s goes in and comes out", async (literal, type, values, Typed) => {
    const { ctx } = await testContext();
    const parsed = Attribute.parse(ctx, `dense<${literal}> : ${type}`);
    expect(parsed.values).toEqual(values);
    expect(parsed.toTypedArray()).toEqual(
      Typed.from(values, Typed === BigInt64Array ? BigInt : Number),
    );
    expect(DenseElementsAttr.get(parsed.type, values)).toBe(parsed);
    expect(DenseElementsAttr.get(parsed.type, parsed.toTypedArray())).toBe(parsed);
  });

  test("integers of any width and signedness are what the parser makes of them", async () => {
    const { ctx } = await testContext();
    const cases = fc.tuple(
      fc.constantFrom("i", "si", "ui"),
      fc.integer({ min: 2, max: 200 }),
      fc.array(fc.bigInt(), { minLength: 1 }),
    );
    const check = ([kind, width, bits]) => {
      const values = bits.map((value) =>
        kind === "ui" ? BigInt.asUintN(width, value) : BigInt.asIntN(width, value),
      );
      const parsed = Attribute.parse(
        ctx,
        `dense<[${values}]> : tensor<${values.length}x${kind}${width}>`,
      );
      expect(parsed.values).toEqual(values);
      expect(DenseElementsAttr.get(parsed.type, bits, { wrap: true })).toBe(parsed);
      expect(ir.IntegerAttr.get(parsed.type.elementType, values[0]).value).toBe(values[0]);
    };
    fc.assert(fc.property(cases, check), { seed, numRuns: 200 });
  });

  test("a typed array gives its own type, and is copied", async () => {
    const { ctx } = await testContext();
    const given = Uint16Array.of(1, 2, 3, 65535);
    const dense = DenseElementsAttr.fromTypedArray(ctx, given, { shape: [2, 2], signless: false });
    given.fill(0);
    dense.toTypedArray().fill(0);
    expect(String(dense)).toBe("dense<[[1, 2], [3, 65535]]> : tensor<2x2xui16>");
  });

  test("a splat is stored once, however large", async () => {
    const { ctx } = await testContext();
    const type = Type.parse(ctx, "tensor<100000x100000xf32>");
    const splat = DenseElementsAttr.getSplat(type, ir.FloatAttr.getF32(ctx, 2));
    expect([splat.isSplat, splat.length, splat.getSplatValue().value]).toEqual([true, 1e10, 2]);
    expect(() => splat.values).toThrow(/getSplatValue/);
  });

  test("strings", async () => {
    const { ctx } = await testContext({ allowUnregisteredDialects: true });
    const parsed = Attribute.parse(ctx, 'dense<["a", "é"]> : tensor<2x!toy.text>');
    expect(DenseElementsAttr.get(parsed.type, ["a", "é"])).toBe(parsed);
    expect(parsed.values).toEqual(["a", "é"]);
    expect(DenseElementsAttr.getSplat(parsed.type, "z").values).toEqual(["z", "z"]);
  });

  test("a resource is printed with its module, and read back", async () => {
    const [{ ctx }, other] = [await testContext(), await testContext()];
    const module = ir.Module.create(ctx);
    const type = Type.parse(ctx, "tensor<2xi16>");
    module.operation.attributes.set(
      "t.k",
      ir.DenseResourceElementsAttr.get(type, "weights", [1, -2]),
    );
    const read = ir.Module.parse(other.ctx, String(module)).operation.attributes.get("t.k");
    expect(read.toTypedArray()).toEqual(Int16Array.of(1, -2));
    expect(() =>
      Attribute.parse(ctx, "dense_resource<gone> : tensor<2xi16>").toTypedArray(),
    ).toThrow(/not in the file/);
  });

  test.each([
    ["too few values", "tensor<4xi32>", [1, 2], RangeError],
    ["a value that does not fit", "tensor<1xi8>", Int32Array.of(300), RangeError],
    ["a negative unsigned value", "tensor<1xui8>", Int8Array.of(-1), RangeError],
    ["a fraction for an integer", "tensor<1xi32>", Float32Array.of(0.5), RangeError],
    ["a dynamic shape", "tensor<?xi32>", [1], RangeError],
    ["a string for a float", "tensor<1xf32>", ["1"], TypeError],
    ["a type with no shape", "i32", [1], TypeError],
  ])("%s is refused", async (_, type, values, error) => {
    const { ctx } = await testContext();
    expect(() => DenseElementsAttr.get(Type.parse(ctx, type), values)).toThrow(error);
  });
});

describe("affine maps and integer sets", () => {
  const inputs = (ctx) => [
    AffineExpr.getDim(ctx, 0),
    AffineExpr.getDim(ctx, 1),
    AffineExpr.getSymbol(ctx, 0),
  ];

  test.each([
    [
      "(d0, d1)[s0] -> (d0 * 2 + s0, d1 - 1, d0 mod 4, d0 floordiv s0, d1 ceildiv 3, 5)",
      (ctx, d0, d1, s0) =>
        AffineMap.get(ctx, 2, 1, [
          d0.mul(2).add(s0),
          d1.sub(1),
          d0.mod(4),
          d0.floorDiv(s0),
          d1.ceilDiv(3n),
          5,
        ]),
    ],
    ["() -> ()", (ctx) => AffineMap.getEmpty(ctx)],
    ["() -> (-3)", (ctx) => AffineMap.getConstant(ctx, -3)],
    ["(d0, d1, d2) -> (d1, d2)", (ctx) => AffineMap.getMinorIdentity(ctx, 3, 2)],
    [
      "(d0, d1, d2) -> (d2, d0)",
      (ctx) => AffineMap.getPermutation(ctx, [2, 0, 1]).getMajorSubmap(2),
    ],
    ["(d0, d1) -> (d1, d1)", (ctx) => AffineMap.getIdentity(ctx, 2).getSubmap([1, 1])],
    ["(d0) -> (d0, 7)", (ctx, _, d1) => AffineMap.getIdentity(ctx, 2).replace(d1, 7, 1, 0)],
    [
      "(d0)[s0] -> (s0)",
      (ctx) => AffineMap.compressUnusedSymbols(ctx, [AffineMap.parse(ctx, "(i)[a, b] -> (b)")])[0],
    ],
  ])("%s", async (text, build) => {
    const { ctx } = await testContext();
    expect(String(build(ctx, ...inputs(ctx)))).toBe(text);
    expect(ir.AffineMapAttr.get(build(ctx, ...inputs(ctx)))).toBe(
      Attribute.parse(ctx, `affine_map<${text}>`),
    );
  });

  test("an expression can be taken apart, and composed", async () => {
    const { ctx } = await testContext();
    const [sum] = AffineMap.parse(ctx, "(i)[n] -> (i * 3 + n)").results;
    expect([sum, sum.lhs, sum.rhs].map((expr) => expr.constructor)).toEqual([
      ir.AffineAddExpr,
      ir.AffineMulExpr,
      ir.AffineSymbolExpr,
    ]);
    expect([sum.lhs.lhs.position, sum.lhs.rhs.value]).toEqual([0, 3n]);
    expect(String(sum.compose(AffineMap.getConstant(ctx, 2)))).toBe("s0 + 6");
  });

  test("a set is built, read and rewritten", async () => {
    const { ctx } = await testContext();
    const [d0, d1, s0] = inputs(ctx);
    const set = IntegerSet.get(ctx, 2, 1, [d0.sub(d1), s0], [true, false]);
    expect(set).toBe(IntegerSet.parse(ctx, "(i, j)[n] : (i - j == 0, n >= 0)"));
    expect([set.nInputs, set.nEqualities, set.constraints[1].isEq, set.isCanonicalEmpty]).toEqual([
      3,
      1,
      false,
      false,
    ]);
    expect(String(ir.IntegerSetAttr.get(set.getReplaced([d0, 2], [d0], 1, 0)))).toBe(
      "affine_set<(d0) : (d0 - 2 == 0, d0 >= 0)>",
    );
    expect(IntegerSet.getEmpty(ctx, 1, 0).isCanonicalEmpty).toBe(true);
  });

  test.each([
    ["a product of dimensions", (_, d0, d1) => d0.mul(d1), MLIRError],
    ["division by a dimension", (_, d0, d1) => d0.mod(d1), MLIRError],
    ["a dimension that the map lacks", (ctx, _, d1) => AffineMap.get(ctx, 1, 0, [d1]), MLIRError],
    [
      "a symbol that the set lacks",
      (ctx, _, __, s0) => IntegerSet.get(ctx, 1, 0, [s0], [true]),
      MLIRError,
    ],
    [
      "too few replacements",
      (ctx) => IntegerSet.getEmpty(ctx, 2, 0).getReplaced([1], [], 0, 0),
      MLIRError,
    ],
    ["a repeat in a permutation", (ctx) => AffineMap.getPermutation(ctx, [0, 0]), RangeError],
    ["a result out of range", (ctx) => AffineMap.getIdentity(ctx, 1).getSubmap([1]), RangeError],
  ])("%s is refused", async (_, build, error) => {
    const { ctx } = await testContext();
    expect(() => build(ctx, ...inputs(ctx))).toThrow(error);
  });
});
