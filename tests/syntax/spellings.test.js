import { Attribute, Module, PDLModule, run, Type } from "mlir-lab";
import { describe, expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";
import { chunksOf, lackingDialects } from "../upstream/chunks.js";
import { attributes, inFunction, modules } from "./spellings.js";

const read = (ir) => run({ ir, pipeline: "builtin.module()" });

function nativeOutputs(texts) {
  const { stdout } = runNative("mlir-opt", ["--split-input-file"], texts.join("\n// -----\n"));
  return stdout.split("// -----\n").map((output) => output.trim());
}

describe("a later spelling prints as native MLIR 19 prints its own", () => {
  const outputs = nativeOutputs(modules.map(([, ours]) => ours));

  test.each(modules.map(([theirs], index) => [index, theirs]))("%i", async (index, theirs) => {
    const { ctx, warnings } = await testContext();
    expect(`${Module.parse(ctx, theirs)}`.trim()).toBe(outputs[index]);
    expect(warnings).toEqual([]);
  });
});

test.each(attributes)("%s is read on its own too", async (theirs, ours) => {
  const { ctx } = await testContext();
  const Class = theirs.startsWith("vector") ? Type : Attribute;
  expect(`${Class.parse(ctx, theirs)}`).toBe(`${Class.parse(ctx, ours)}`);
});

test("PDL and PDLL read later spellings", async () => {
  const { ctx } = await testContext();
  const pdll = 'Pattern => erase op<>(_: Value<type<"vector<2x!llvm.ptr>">>);';
  expect(`${PDLModule.parsePDLL(ctx, pdll)}`).toContain("!llvm.vec<2 x ptr>");
  const pdl = `pdl.pattern : benefit(1) {
    %op = operation
    apply_native_constraint "c"(%op : !pdl.operation) is_negated = true
    rewrite %op { erase %op }
  }`;
  expect(`${PDLModule.parse(ctx, pdl)}`).toContain("{isNegated = true}");
});

const toTensor = "bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>";

test("strings, comments and resources stay as they are", async () => {
  const around = (op) => `${inFunction(`// ${toTensor} {
    arith.constant {text = "\\"${toTensor}", k = {alignment = 64}} dense_resource<blob> : tensor<1xi8>
    ${op} loc("bufferization.to_buffer"("a":1:1))`)}
    {-# dialect_resources: { builtin: { blob: "0x0100000007" } } #-}`;
  const [expected] = nativeOutputs([around("bufferization.to_tensor %m : memref<4xf32>")]);
  expect(expected).toContain("dense_resource<blob>");
  expect((await read(around(toTensor))).output.trim()).toBe(expected);
});

test("locations are those of the user's text", async () => {
  const lines = [
    "func.func @f(%t: tensor<4xf32>) {",
    "  %m = bufferization.to_buffer %t : tensor<4xf32>",
    `     to memref<4xf32> %u = ${toTensor} return`,
    "}",
  ];
  const { ctx } = await testContext();
  const places = [];
  const module = Module.parse(ctx, lines.join("\n"), { fileName: "a" });
  module.operation.walk((op) => places.push(`${op.location}`));
  const at = (line, word) => `loc("a":${line}:${lines[line - 1].indexOf(word) + 1})`;
  expect(places).toEqual(expect.arrayContaining([at(2, "buff"), at(3, "buff"), at(3, "return")]));

  const { diagnostics } = await read(lines.join("\n").replace("to_tensor %m", "to_tensor %q"));
  expect(diagnostics).toMatchObject([{ line: 3, column: lines[2].indexOf("%m") + 1 }]);
});

test.each([
  "bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32>",
  "bufferization.to_buffer %t : tensor<4xf32> to memref<5xf32>",
  "bufferization.to_memref %t : tensor<5xf32> to memref<4xf32>",
])("a stated type is checked: %s", async (op) => {
  const { status, diagnostics } = await read(inFunction(op));
  expect(status).toBe("error");
  expect(diagnostics).toMatchObject([{ line: 4, message: expect.stringMatching(/type|shape/) }]);
});

test("what only code generation reads is left out, with a warning for each kind", async () => {
  const { status, output, diagnostics } = await read(`module attributes {dlti.dl_spec =
    #dlti.dl_spec<"dlti.mangling_mode" = "e", index = 32, "dlti.legal_int_widths" = array<i32: 8>>} {
    llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>] loc(unknown)
    llvm.func @f() attributes {no_unwind, uwtable_kind = #llvm.uwtableKind<async>}
    llvm.func @g() attributes {uwtable_kind = #llvm.uwtableKind<async>, no_unwind}
  }`);
  const [expected] = nativeOutputs([
    `module attributes {dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<index, 32>>} {
      llvm.func @f() attributes {no_unwind}
      llvm.func @g() attributes {no_unwind}
    }`,
  ]);
  expect([status, output.trim()]).toEqual(["ok", expected]);
  expect(diagnostics.map(({ severity, line }) => `${severity} ${line}`)).toEqual(
    [2, 2, 3, 4].map((line) => `warning ${line}`),
  );
});

test("a property that native MLIR drops in silence gets a warning", async () => {
  const op = '"llvm.call"(%n) <{callee = @callee, no_unwind}> : (i32) -> ()';
  const { output, diagnostics } = await read(inFunction(op));
  expect(output.trim()).toBe(nativeOutputs([inFunction(op)])[0]);
  expect(diagnostics).toMatchObject([
    { severity: "warning", line: 4, message: expect.stringContaining("'no_unwind'") },
  ]);
});

test("text that repeats what it nests does not grow without end", async () => {
  const nested = "%r = memref.assume_alignment %m, 1 : (".repeat(100) + ")".repeat(100);
  expect((await read(nested)).diagnostics).toMatchObject([{ severity: "error", line: 1 }]);
});

test.each([
  "Dialect/Tensor/ops.mlir",
  "Dialect/DLTI/roundtrip.mlir",
  "Dialect/Linalg/roundtrip.mlir",
  "Dialect/LLVMIR/roundtrip.mlir",
  "Dialect/MemRef/ops.mlir",
])("a later spelling changes nothing else in upstream's %s", async (file) => {
  const declaring = (type) => (chunk) => `${chunk}\nfunc.func private @last(${type})`;
  const { ctx } = await testContext({ allowUnregisteredDialects: true, engine: "full" });
  const print = (text) => `${Module.parse(ctx, text)}`;
  const chunks = chunksOf(file).filter((chunk) => lackingDialects(chunk).length === 0);
  expect(chunks).not.toEqual([]);
  expect(chunks.map(declaring("vector<2x!llvm.ptr>")).map(print)).toEqual(
    chunks.map(declaring("!llvm.vec<2 x ptr>")).map(print),
  );
});
