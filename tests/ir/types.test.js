import * as ir from "mlir-lab";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";

const { Attribute, MemRefType, MLIRError, RankedTensorType, ShapedType, Type, VectorType } = ir;
const { dynamic } = ShapedType;

test.each([
  ["F16Type", "f16", 16],
  ["BF16Type", "bf16", 16],
  ["FloatTF32Type", "tf32", 32],
  ["F32Type", "f32", 32],
  ["F64Type", "f64", 64],
  ["F80Type", "f80", 80],
  ["F128Type", "f128", 128],
  ...["E4M3", "E4M3FN", "E4M3FNUZ", "E4M3B11FNUZ", "E5M2", "E5M2FNUZ"].map((kind) => [
    `Float8${kind}Type`,
    `f8${kind}`,
    8,
  ]),
])("%s is %s", async (name, text, width) => {
  const { ctx } = await testContext();
  const type = Reflect.get(ir, name).get(ctx);
  expect([type.constructor.name, String(type), type.width]).toEqual([name, text, width]);
  expect(type).toBeInstanceOf(ir.FloatType);
});

const names = (types) => types.map(String);

test.each([
  ["none", (ctx) => ir.NoneType.get(ctx), (type) => type.kindName, "builtin.none"],
  ["complex<f32>", (ctx) => ir.ComplexType.get(ctx, "f32"), (type) => `${type.elementType}`, "f32"],
  [
    "tuple<i1, f32>",
    (ctx) => ir.TupleType.get(ctx, ["i1", "f32"]),
    (type) => names(type.types),
    ["i1", "f32"],
  ],
  [
    "!toy.box<3>",
    (ctx) => ir.OpaqueType.get(ctx, "toy", "box<3>"),
    (type) => [type.dialectNamespace, type.data],
    ["toy", "box<3>"],
  ],
  [
    "vector<2x[4]xf32>",
    (ctx) => VectorType.get(ctx, [2, 4], "f32", { scalable: [false, true] }),
    (type) => [type.scalable, type.scalableDims],
    [true, [false, true]],
  ],
  [
    "tensor<f32>",
    (ctx) => RankedTensorType.get(ctx, [], "f32"),
    (type) => [type.rank, type.numElements, type.encoding],
    [0, 1, null],
  ],
  [
    "tensor<?x5000000000xi8, 7 : i64>",
    (ctx) =>
      RankedTensorType.get(ctx, [dynamic, 5e9], "i8", { encoding: Attribute.parse(ctx, "7") }),
    (type) => [type.shape, type.isDynamicDim(0), type.hasStaticShape, type.encoding.value],
    [[dynamic, 5e9], true, false, 7n],
  ],
  [
    "tensor<*xf32>",
    (ctx) => ir.UnrankedTensorType.get(ctx, "f32"),
    (type) => [type.hasRank, type.hasStaticShape],
    [false, false],
  ],
  [
    "memref<2x3xf32>",
    (ctx) => MemRefType.get(ctx, [2, 3], "f32"),
    (type) => [type.getStridesAndOffset(), `${type.affineMap}`, type.memorySpace],
    [{ strides: [3, 1], offset: 0 }, "(d0, d1) -> (d0, d1)", null],
  ],
  [
    "memref<4xf32, strided<[?], offset: 2>, 1>",
    (ctx) =>
      MemRefType.get(ctx, [4], "f32", {
        layout: ir.StridedLayoutAttr.get(ctx, 2, [dynamic]),
        memorySpace: Attribute.parse(ctx, "1"),
      }),
    (type) => [type.layout.offset, type.layout.strides, type.memorySpace.value],
    [2, [dynamic], 1n],
  ],
  [
    "memref<*xf32, 3>",
    (ctx) => ir.UnrankedMemRefType.get(ctx, "f32", { memorySpace: Attribute.parse(ctx, "3") }),
    (type) => type.memorySpace.value,
    3n,
  ],
])("%s is built as it is parsed, and can be read", async (text, build, read, expected) => {
  const { ctx } = await testContext({ allowUnregisteredDialects: true });
  const parsed = Type.parse(ctx, text);
  expect(build(ctx)).toBe(parsed);
  expect(read(parsed)).toEqual(expected);
});

test.each([
  [
    "a complex of an index",
    (ctx) => ir.ComplexType.get(ctx, "index"),
    /invalid element type for complex/,
  ],
  ["a vector of size 0", (ctx) => VectorType.get(ctx, [0], "f32"), /positive constant sizes/],
  ["a dynamic vector", (ctx) => VectorType.get(ctx, [dynamic], "f32"), /positive constant sizes/],
  [
    "a tensor of size -1",
    (ctx) => RankedTensorType.get(ctx, [-1], "f32"),
    /invalid tensor dimension size/,
  ],
  [
    "a tensor of functions",
    (ctx) => ir.UnrankedTensorType.get(ctx, "() -> ()"),
    /invalid tensor element type/,
  ],
  [
    "a memref whose layout is a string",
    (ctx) => MemRefType.get(ctx, [1], "f32", { layout: Attribute.parse(ctx, '"a"') }),
    /layout must be/,
  ],
  [
    "a memref whose layout has another rank",
    (ctx) =>
      MemRefType.get(ctx, [1], "f32", { layout: ir.StridedLayoutAttr.getFullyDynamic(ctx, 2) }),
    /number of strides/,
  ],
  ["a stride of 0", (ctx) => ir.StridedLayoutAttr.get(ctx, 0, [0]), /must not be zero/],
  [
    "a type of an unknown dialect",
    (ctx) => ir.OpaqueType.get(ctx, "toy", "box"),
    /unregistered dialect/,
  ],
  ["the rank of an unranked tensor", (ctx) => Type.parse(ctx, "tensor<*xf32>").rank, /has no rank/],
  [
    "the strides of a tiled memref",
    (ctx) => Type.parse(ctx, "memref<8xf32, affine_map<(d0) -> (d0 mod 3)>>").getStridesAndOffset(),
    /cannot be written as strides/,
  ],
])("%s is an MLIRError", async (_, build, message) => {
  const { ctx } = await testContext();
  expect(() => build(ctx)).toThrow(MLIRError);
  expect(() => build(ctx)).toThrow(message);
});

test("an error in a type stands at the location that was given", async () => {
  const { ctx } = await testContext();
  const loc = ir.Location.file(ctx, "model.py", 3, 9);
  expect(() => VectorType.get(ctx, [0], "f32", { loc })).toThrow(/^model.py:3:9: error: vector/);
});

test("parsing through a class checks the class", async () => {
  const { ctx } = await testContext();
  expect(ShapedType.parse(ctx, "vector<3xi8>").shape).toEqual([3]);
  expect(() => ShapedType.parse(ctx, "i8")).toThrow(/class ShapedType, not an IntegerType/);
});

test("the types and attributes of IRDL give their parameters", async () => {
  const { ctx } = await testContext();
  const parameters = "{ %p = irdl.any irdl.parameters(%p) }";
  ctx.loadIRDL(
    `irdl.dialect @toy { irdl.type @box ${parameters} irdl.attribute @level ${parameters} }`,
  );
  expect(ir.DynamicType.parse(ctx, "!toy.box<i16>").parameters[0].value.width).toBe(16);
  expect(ir.DynamicAttr.parse(ctx, "#toy.level<3>").parameters[0].value).toBe(3n);
});

test.each([
  ["tuples", (ctx) => Type.parse(ctx, "i1"), (ctx, inner) => ir.TupleType.get(ctx, [inner])],
  ["arrays", (ctx) => ir.UnitAttr.get(ctx), (ctx, inner) => ir.ArrayAttr.get(ctx, [inner])],
  [
    "locations",
    (ctx) => ir.Location.file(ctx, "a", 1, 1),
    (ctx, inner) => ir.Location.named(ctx, "n", inner),
  ],
  [
    "affine expressions",
    (ctx) => ir.AffineExpr.getDim(ctx, 0),
    (ctx, inner) => inner.floorDiv(ir.AffineExpr.getSymbol(ctx, 0)),
  ],
])("%s nest 200 deep, and no deeper", async (_, first, around) => {
  const { ctx } = await testContext();
  let nested = first(ctx);
  for (let depth = 0; depth < 200; depth++) nested = around(ctx, nested);
  expect(String(nested).length).toBeGreaterThan(400);
  expect(() => around(ctx, nested)).toThrow(/more than 200 deep/);
});
