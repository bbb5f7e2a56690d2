import { Module, run, Type } from "mlir-lab";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";
import { inFunction } from "./spellings.js";

const messagesOf = (diagnostics) =>
  diagnostics.flatMap((each) => [each, ...each.notes]).map(({ message }) => message);

/** The messages for a mistake, which is on line 4 of `ir`. */
async function refusal(ir) {
  const { status, diagnostics } = await run({ ir });
  expect([status, diagnostics[0].line]).toEqual(["error", 4]);
  return messagesOf(diagnostics).join("\n");
}

const A = "tensor<4x4xf32>";
const swapped = "affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j, k)>";
const maps = `indexing_maps = [${swapped}, affine_map<(i, j, k) -> (i, j)>]`;
const effects = "other = read, argMem = read, inaccessibleMem = read";

test.each([
  ["ub.unreachable", /MLIR 19, and 'ub.unreachable' came with MLIR 22/],
  ['"math.isnan"(%x) : (f32) -> i1', /MLIR 19, and 'math.isnan' came with MLIR 21/],
  ["llvm.or disjoint %n, %n : i32", /MLIR 19, and 'disjoint' came with 20/],
  ["arith.divsi %n, %n exact : i32", /'exact' came later/],
  ["arith.trunci %n overflow<nsw> : i32 to i8", /no overflow flag/],
  ["scf.for unsigned %j = %i to %i step %i {}", /'unsigned' came with 22/],
  ["affine.delinearize_index %i into (%i, 4) : index, index", /numbers in the basis/],
  ["affine.delinearize_index %i into (2, 4) : index, index", /numbers in the basis/],
  ["llvm.call @callee(%n) : (i32 {llvm.noundef}) -> ()", /attributes on a call's arguments/],
  ["tensor.empty() : tensor<2xf4E2M1FN>", /float came with 20/],
  [`linalg.matmul ${maps} ins(%a, %a : ${A}, ${A}) outs(%a : ${A}) -> ${A}`, /linalg.generic/],
  [`linalg.elementwise <exp> ${maps} ins(%a : ${A}) outs(%a : ${A}) -> ${A}`, /linalg.generic/],
  [
    `llvm.return {k = #llvm.memory_effects<${effects}, errnoMem = write, targetMem0 = read, targetMem1 = read>}`,
    /errnoMem is still part of 'other'/,
  ],
  [
    '"llvm.getelementptr"(%p) <{elem_type = i8, noWrapFlags = 7 : i32, rawConstantIndices = array<i32: 1>}> : (!llvm.ptr) -> !llvm.ptr',
    /cannot keep the property 'noWrapFlags'/,
  ],
])("what 19 cannot say is refused: %s", async (op, expected) => {
  expect(await refusal(inFunction(op))).toMatch(expected);
});

test.each([
  ["%r = constant 1 : i32", /no 'std' dialect.*'arith.constant'/],
  ["%r = addi %n, %n : i32", /no 'std' dialect.*'arith.addi'/],
  ['%r = "std.addi"(%n, %n) : (i32, i32) -> i32', /no 'std' dialect.*'arith.addi'/],
  ["func @g() {}", /'func.func'/],
  ["arith.maxf %x, %x : f32", /earlier release.*'arith.maximumf' or 'arith.maxnumf'/],
  ["linalg.init_tensor [4] : tensor<4xf32>", /earlier release.*'tensor.empty'/],
  ["llvm.load %p : !llvm.ptr<i32>", /no element type/],
  ["tensor.expand_shape %t [[0, 1]] : tensor<4xf32> into tensor<2x2xf32>", /18 and earlier/],
  ["memref.alloc() : memref<4xf32, offset: 0, strides: [1]>", /strided</],
  ["gpu.barrier", /'gpu' is one of upstream's dialects that are left out on purpose/],
  ["arith.mulii %n, %n : i32", /^[^\n]*\ndid you mean 'arith.muli'\?$/],
  ["toy.print %n : i32", /^[^\n]*\nthere is no dialect 'toy'; define it in ODS or IRDL[^\n]*$/],
])("an earlier spelling, a missing dialect and a typo are told apart: %s", async (op, expected) => {
  expect(await refusal(inFunction(op))).toMatch(expected);
});

test.each([
  ["arith.andi %n %n : i32", "%result = arith.andi %lhs, %rhs : type(%result)"],
  ["arith.andi %n, %n : i32 to i64", "arith.andi %lhs, %rhs"],
  ["arith.andi %n, %n : i32, i32", "arith.andi %lhs, %rhs"],
  ["scf.if %c { scf.for %j = %i until %i {} }", "scf.for %iv = %lb to %ub step %step {"],
  ["linalg.fill(%x, %t) : f32, tensor<4xf32>", "linalg.fill ins (%inputs... : type(%inputs))"],
])("a syntax error shows the op's syntax: %s", async (op, syntax) => {
  const messages = await refusal(inFunction(op));
  expect(messages).toContain("this is MLIR 19, where");
  expect(messages).toContain(syntax);
});

test.each([
  "arith.addi %n, %n : i64",
  "arith.addi %n, %missing : i32",
  "arith.addi %x, %x : f32",
  "arith.constant 1.0 : i32",
  "arith.constant 1 : !missing",
  "tensor.empty() : tensor<4xf33>",
  "tensor.expand_shape %t [[0, 1]] output_shape [4] : tensor<4xf32> into tensor<2x2xf32>",
  "%r, %s = arith.addi %n, %n : i32",
  "scf.execute_region { cf.br ^missing }",
  "} func.func @g() {{",
])("other errors say no more than native MLIR's: %s", async (op) => {
  const ir = inFunction(op);
  const { stderr } = runNative("mlir-opt", ["--mlir-print-op-on-diagnostic=false"], ir);
  const native = Array.from(stderr.matchAll(/: (?:error|note): (.*)/g), ([, message]) => message);
  expect(messagesOf((await run({ ir })).diagnostics)).toEqual(native);
});

test.each([
  ["scf.if %c { return }", "'scf.yield'"],
  ["scf.if %c { yield }", "'scf.yield'"],
  ["scf.if %c { func.return }", "'scf.yield'"],
  ["scf.for %j = %i to %i step %i { scf.return }", "'scf.yield'"],
  ["scf.execute_region { func.return }", "'scf.yield'"],
  ["scf.while : () -> () { return } do { scf.yield }", "'scf.condition' or 'scf.yield'"],
  ["affine.for %j = 0 to 4 { scf.yield }", "'affine.yield'"],
  ["linalg.map outs(%t : tensor<4xf32>) () { yield %x : f32 }", "'linalg.yield'"],
  ["yield", "'func.return'"],
  ["llvm.func @g() { return }", "'llvm.return'"],
])("a wrong terminator gets the right one: %s", async (op, terminator) => {
  const messages = await refusal(inFunction(op));
  expect(messages).toContain(`ends with ${terminator}, not`);
  expect(messages).not.toContain("dialects");
});

test.each([
  ["pdl", 'pdl.pattern : benefit(1) { %o = operation "linalg.pack" rewrite %o { erase %o } }'],
  ["pdll", "Pattern => erase op<linalg.pack>;"],
])("a pattern in %s is told 19's name for a renamed op", async (patternLanguage, patterns) => {
  const { diagnostics } = await run({ ir: "", patterns, patternLanguage });
  expect(messagesOf(diagnostics).join()).toMatch(/can never match.*still called 'tensor.pack'/);
});

test("the library's errors have the notes too", async () => {
  const { ctx } = await testContext();
  expect(() => Type.parse(ctx, "!llvm.ptr<i32>")).toThrow(/no element type/);
  expect(() => Module.parse(ctx, "ub.unreachable")).toThrow(/came with MLIR 22/);
});
