import { Attribute, MLIRError, Module, Type } from "mlir-lab";
import { dataLayoutOfTarget, StructType } from "mlir-lab/dialects/llvm";
import { describe, expect, test } from "vitest";
import { findOp, testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";

const x86_64 = { target: "x86_64-linux-gnu" };

const summary = ({ size, alignment, fields }) => [
  size,
  alignment,
  fields.map((field) => `${field.offset}+${field.size}`).join(" "),
];

// The first rows are what the System V ABIs prescribe for the same structs in C.
test.each([
  ["x86_64-linux-gnu", "(i8, i64)", 16, 8, "0+1 8+8"],
  ["x86_64-linux-gnu", "(f80, i8)", 32, 16, "0+16 16+1"],
  ["x86_64-linux-gnu", "(i8, i128)", 32, 16, "0+1 16+16"],
  ["i686-linux-gnu", "(i8, f64, f80, ptr)", 28, 4, "0+1 4+8 12+12 24+4"],
  ["x86_64-linux-gnu", "packed (i24, i16)", 6, 1, "0+4 4+2"],
  ["wasm32-unknown-unknown", "(i8, index, complex<f64>, f8E5M2)", 32, 8, "0+1 4+4 8+16 24+1"],
  ["aarch64-linux-gnu", "(si8, vector<2x3x3xf32>)", 112, 16, "0+1 16+96"],
])("on %s, %s", async (target, body, ...expected) => {
  const { ctx } = await testContext();
  expect(summary(Type.parse(ctx, `!llvm.struct<${body}>`).layout({ target }))).toEqual(expected);
});

test("each target, however it is spelt, has native LLVM's layout string", async () => {
  const { ctx } = await testContext();
  const targets =
    `x86_64 x86_64-linux-gnu x86_64-unknown-linux-gnu x86_64-pc-linux-gnu amd64-freebsd
    x86_64-alpine-linux-musl x86_64-linux-gnux32 x86_64-linux-muslx32 x86_64-apple-darwin23.1.0
    x86_64-pc-windows-msvc x86_64-w64-mingw32 i686-linux-gnu i386-pc-linux-gnu i386-apple-darwin
    i686-pc-windows-msvc i686-windows i686-w64-mingw32 aarch64-linux-gnu aarch64-linux-android34
    aarch64-none-elf arm64-apple-macos aarch64-apple-darwin arm64-apple-ios17.0-simulator
    aarch64-pc-windows-msvc arm-linux-gnueabihf armv7a-linux-androideabi arm-none-eabi
    thumbv7em-none-eabihf riscv32-unknown-elf riscv64-linux-gnu wasm32 wasm32-unknown-unknown
    wasm32-wasip1 wasm32-unknown-emscripten wasm64-unknown-unknown wasm64-emscripten
    ppc64le-linux-gnu s390x-ibm-linux loongarch64-linux-gnu avr nvptx64-nvidia-cuda
    amdgcn-amd-amdhsa`.split(/\s+/);
  for (const target of targets) {
    const { stdout } = runNative("opt", ["-S", `-mtriple=${target}`], "");
    expect(stdout, target).toContain(`target datalayout = "${dataLayoutOfTarget(ctx, target)}"`);
  }
});

describe("a module's llvm.data_layout", () => {
  const narrow = 'llvm.data_layout = "e-p:16:16"';
  const spec = "dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<!llvm.ptr, dense<32> : vector<3xi64>>>";

  test.each([
    ["counts", "", narrow, 2],
    ["reaches into nested modules", narrow, "", 2],
    ["wins over a specification beside it", "", `${narrow}, ${spec}`, 2],
    ["gives way to a nearer specification", narrow, spec, 4],
  ])("%s", async (_, outer, inner, size) => {
    const { ctx } = await testContext();
    const module = Module.parse(
      ctx,
      `module attributes {${outer}} { module attributes {${inner}} { llvm.func @f() } }`,
    );
    const type = StructType.getLiteral(ctx, ["!llvm.ptr"]);
    expect(type.layout(findOp(module, "llvm.func")).size).toBe(size);
  });

  test.each([
    ['"e-q"', /1:1.*Unknown specifier.*at "q"/],
    ["64", /1:1.*must be a string/],
  ])("is refused if it became %s", async (value, message) => {
    const { ctx } = await testContext();
    const module = Module.parse(ctx, "module {}");
    module.operation.attributes.set("llvm.data_layout", Attribute.parse(ctx, value));
    expect(() => StructType.getLiteral(ctx, []).layout(module)).toThrow(message);
  });
});

test.each([
  [{ target: "" }, MLIRError, /not a target that LLVM knows.*x86_64-linux-gnu/],
  [{ target: "x86-64" }, MLIRError, /"x86-64" is not a target/],
  [{ target: "i686-windoze" }, MLIRError, /not a target/],
  [{ target: "x86_64-pc-linux-gun" }, MLIRError, /not a target/],
  [{ target: "sparc-linux-gnu" }, MLIRError, /not built in.*'dataLayout'/],
  [{ target: "i686-pc-windows-elf" }, MLIRError, /not built in/],
  [{ target: "aarch64-linux-gnu_ilp32" }, MLIRError, /not built in/],
  [{ dataLayout: "x86_64-linux-gnu" }, MLIRError, /not a layout string/],
  [{ dataLayout: "e-i64:63-S128" }, MLIRError, /byte width multiple, at "i64:63"/],
  [{ dataLayout: "e-p:0:8" }, MLIRError, /pointer size of 0/],
  [{ dataLayout: "e-" }, MLIRError, /Trailing separator/],
  [{ dataLayout: "F" }, MLIRError, /function pointer alignment/],
  [{ ...x86_64, dataLayout: "e" }, TypeError, /not both/],
  [{ triple: "wasm32" }, TypeError, /no option 'triple'/],
  [{ target: 64 }, TypeError, /target must be a string/],
  ["wasm32", TypeError, /must be an object/],
])("%j is refused, and the context goes on", async (options, kind, message) => {
  const { ctx } = await testContext();
  const type = StructType.getLiteral(ctx, ["i8", "i64"]);
  expect(() => type.layout(options)).toThrow(kind);
  expect(() => type.layout(options)).toThrow(message);
  expect(type.layout(x86_64).size).toBe(16);
});

test.each([
  ['(i8, struct<"s", opaque>)', /in field 1, .* has no body/],
  ['"s", (i8, struct<"s">)', /contains itself/],
  ["(tensor<4xf32>)", /tensor<4xf32> has no size on a target/],
  ["(vector<2xtf32>)", /tf32 has no size on a target/],
  ['(target<"mine">)', /no size on a target/],
  ["(vector<[4]xf32>)", /only at run time/],
  ["(i0)", /from 1 to 2\^23 bits/],
  ["(i8388609)", /from 1 to 2\^23 bits/],
  ["(vec<2 x ptr<16777216>>)", /below 2\^24/],
  ["(vector<4294967296xi1>)", /fewer than 2\^32/],
  ["(array<4000000000 x array<4000000000 x i64>>)", /larger than 2\^53 bytes/],
])("%s has no layout on a target", async (body, message) => {
  const { ctx } = await testContext();
  expect(() => Type.parse(ctx, `!llvm.struct<${body}>`).layout(x86_64)).toThrow(message);
});

test("a type that occurs 2^40 times is visited once", async () => {
  const { ctx } = await testContext();
  let type = Type.parse(ctx, "i8");
  for (let level = 0; level < 40; level++) type = StructType.getLiteral(ctx, [type, type]);
  expect(type.layout(x86_64).size).toBe(2 ** 40);
});
