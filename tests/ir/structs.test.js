import { Attribute, Location, MLIRError, Module, Type } from "mlir-lab";
import { ArrayType, FunctionType, PointerType, StructType, VoidType } from "mlir-lab/dialects/llvm";
import { describe, expect, test } from "vitest";
import { findOp, testContext } from "../support/contexts.js";

const traits = ({ name, body, packed, opaque, literal }) => ({
  name,
  body: body?.join() ?? null,
  packed,
  opaque,
  literal,
});

test("a literal struct needs no dialect to be loaded first, and has no name", async () => {
  const { ctx } = await testContext();
  const type = StructType.getLiteral(ctx, ["i8", "i32"], { packed: true });
  expect(String(type)).toBe("!llvm.struct<packed (i8, i32)>");
  expect(traits(type)).toEqual({
    name: null,
    body: "i8,i32",
    packed: true,
    opaque: false,
    literal: true,
  });
  expect(() => type.setBody(["i8", "i32"], { packed: true })).toThrow(/literal struct/);
});

test("an identified struct is opaque until it gets its one body", async () => {
  const { ctx } = await testContext();
  const foo = StructType.getIdentified(ctx, "foo");
  expect(String(foo)).toBe('!llvm.struct<"foo", opaque>');
  expect(traits(foo)).toEqual({
    name: "foo",
    body: null,
    packed: false,
    opaque: true,
    literal: false,
  });
  foo.setBody(["i32", "i64"]);
  foo.setBody(["i32", "i64"], { packed: false });
  expect(() => foo.setBody(["i32"])).toThrow(/different body/);
  expect(() => foo.setBody(["i32", "i64"], { packed: true })).toThrow(/different body or packing/);
  expect(() => StructType.getOpaque(ctx, "foo")).toThrow(/cannot make "foo" opaque/);
  expect(Type.parse(ctx, '!llvm.struct<"foo", (i32, i64)>')).toBe(foo);
});

test("a new struct is fresh whether the name is defined, declared or opaque", async () => {
  const { ctx } = await testContext();
  const declared = StructType.getIdentified(ctx, "s.1");
  Type.parse(ctx, '!llvm.struct<"s.2", opaque>');
  const fresh = () => StructType.newIdentified(ctx, "s", []).name;
  expect([fresh(), fresh(), fresh(), declared.opaque]).toEqual(["s", "s.3", "s.4", true]);
});

test.each([false, true])(
  "an opaque struct never gets a body (declared before: %s)",
  async (declared) => {
    const { ctx } = await testContext();
    if (declared) StructType.getIdentified(ctx, "handle");
    const handle = StructType.getOpaque(ctx, "handle");
    expect(() => StructType.getIdentified(ctx, "handle").setBody([])).toThrow(/declared opaque/);
    expect(handle.body).toBeNull();
  },
);

test("an invalid field gets MLIR's diagnostic, at the given location, and changes nothing", async () => {
  const { ctx } = await testContext();
  const loc = Location.file(ctx, "a.c", 4, 2);
  const message = "a.c:4:2: error: invalid LLVM structure element type: '!llvm.void'";
  const foo = StructType.getIdentified(ctx, "foo");
  expect(() => StructType.getLiteral(ctx, [VoidType.get(ctx)], { loc })).toThrow(message);
  expect(() => foo.setBody(["!llvm.void"], { loc })).toThrow(message);
  expect(() => StructType.newIdentified(ctx, "bar", ["!llvm.void"], { loc })).toThrow(message);
  expect([foo.opaque, StructType.newIdentified(ctx, "bar", []).name]).toEqual([true, "bar"]);
});

test("a struct's body outlives its module, and another context is free of it", async () => {
  const [{ ctx }, other] = [await testContext(), await testContext()];
  const text = (field) => `llvm.func @f(!llvm.struct<"s", (${field})>)`;
  Module.parse(ctx, text("i8")).dispose();
  expect(() => Module.parse(ctx, text("i16"))).toThrow(/already used with a different body/);
  expect(String(Module.parse(other.ctx, text("i16")))).toContain("(i16)");
});

test("arrays, pointers and functions", async () => {
  const { ctx } = await testContext();
  const array = ArrayType.get(ctx, PointerType.get(ctx, 3), 2 ** 33);
  expect([String(array), array.numElements, array.elementType.addressSpace]).toEqual([
    "!llvm.array<8589934592 x ptr<3>>",
    2 ** 33,
    3,
  ]);
  const type = FunctionType.get(ctx, VoidType.get(ctx), ["i32"], { varArg: true });
  expect([String(type), type.returnType.constructor, type.inputs.join(), type.varArg]).toEqual([
    "!llvm.func<void (i32, ...)>",
    VoidType,
    "i32",
    true,
  ]);
  expect(() => ArrayType.get(ctx, "!llvm.void", 1)).toThrow(/invalid array element type/);
  expect(() => FunctionType.get(ctx, "i8", ["!llvm.void"])).toThrow(
    /invalid function argument type/,
  );
});

describe("layout", () => {
  const summary = ({ size, alignment, fields }) => [
    size,
    alignment,
    fields.map((field) => `${field.offset}+${field.size}`).join(" "),
  ];

  // By default MLIR aligns an i64 to 4 bytes, and adds up a packed struct's unpadded sizes.
  test.each([
    ["()", 0, 1, ""],
    ["(i8, i32, i8)", 12, 4, "0+1 4+4 8+1"],
    ["(i8, i64)", 12, 4, "0+1 4+8"],
    ["(i1, ptr, f64)", 24, 8, "0+1 8+8 16+8"],
    ["packed (i8, i32)", 5, 1, "0+1 1+4"],
    ["packed (i24, i16)", 5, 1, "0+3 3+2"],
    ["(i8, array<3 x struct<(i16, i8)>>)", 14, 2, "0+1 2+12"],
    ["(i8, vector<3xf32>, complex<f32>)", 48, 16, "0+1 16+16 32+8"],
    ["(array<5000000000 x i8>, i16)", 5000000002, 2, "0+5000000000 5000000000+2"],
  ])("of %s", async (body, ...expected) => {
    const { ctx } = await testContext();
    expect(summary(Type.parse(ctx, `!llvm.struct<${body}>`).layout())).toEqual(expected);
  });

  test("follows the specification around an op", async () => {
    const { ctx } = await testContext();
    const spec = "#dlti.dl_spec<#dlti.dl_entry<!llvm.ptr, dense<32> : vector<3xi64>>>";
    const module = Module.parse(
      ctx,
      `module { module attributes {dlti.dl_spec = ${spec}} { llvm.func @f() } }`,
    );
    const type = StructType.getLiteral(ctx, ["i8", "!llvm.ptr"]);
    expect(type.layout(findOp(module, "llvm.func"))).toEqual({
      size: 8,
      alignment: 4,
      fields: [
        { offset: 0, size: 1 },
        { offset: 4, size: 4 },
      ],
    });
    expect(type.layout(module).size).toBe(16);

    module.operation.attributes.set(
      "dlti.dl_spec",
      Attribute.parse(ctx, '#dlti.dl_spec<#dlti.dl_entry<!llvm.ptr, "wide">>'),
    );
    expect(() => type.layout(module)).toThrow(/expected layout attribute/);
  });

  test.each([
    ['"s", opaque', /has no body/],
    ['(i8, struct<"s", opaque>)', /in field 1, !llvm.struct<"s", opaque> has no body/],
    ['"s", (i8, struct<"s">)', /contains itself/],
    ['"s", (array<0 x struct<"t", (struct<"s">)>>)', /contains itself/],
    ["(tensor<4xf32>)", /in field 0, tensor<4xf32> has no size/],
    ["(vector<[4]xf32>)", /only at run time/],
    ["(vector<f32>)", /rank 0/],
    ["(i0)", /alignment of 0/],
    ["(complex<i0>)", /alignment of 0/],
    ["(array<4000000000 x array<4000000000 x i64>>)", /larger than 2\^53 bytes/],
  ])("of %s is an error", async (body, message) => {
    const { ctx } = await testContext();
    const layout = () => Type.parse(ctx, `!llvm.struct<${body}>`).layout();
    expect(layout).toThrow(MLIRError);
    expect(layout).toThrow(message);
  });

  test("visits a type that occurs 2^40 times once", async () => {
    const { ctx } = await testContext();
    let type = Type.parse(ctx, "i8");
    for (let level = 0; level < 40; level++) type = StructType.getLiteral(ctx, [type, type]);
    expect(type.layout().size).toBe(2 ** 40);
  });

  test("of an endless chain of structs is refused", async () => {
    const { ctx } = await testContext();
    const link = (index) => StructType.getIdentified(ctx, `s${index}`);
    for (let index = 0; index < 20_000; index++) link(index).setBody([link(index + 1)]);
    expect(() => link(0).layout()).toThrow(/more than 200 deep/);
  });
});
