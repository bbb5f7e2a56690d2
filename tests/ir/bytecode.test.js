import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { isBytecode, MLIRError, Module } from "mlir-lab";
import { expect, test } from "vitest";
import { nativeTools } from "../../scripts/support/toolchain.ts";
import { findOp, testContext } from "../support/contexts.js";
import { runs } from "../support/extent.js";
import { runNative } from "../support/native.js";
import { addition } from "../support/rewriting.js";

const text = `func.func @f(%n: index, %m: memref<?xf32, strided<[2]>>) -> tensor<3xi8>
    attributes {r = dense_resource<r> : tensor<2xi8>, s = !llvm.struct<"s", (i8)>, a = [1.5, "a", @f]} {
  %k = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %r = scf.for %i = %n to %n step %n iter_args(%t = %k) -> tensor<3xi8> {
    %sum = arith.addi %t, %k overflow<nsw> : tensor<3xi8>
    scf.yield %sum : tensor<3xi8>
  }
  cf.br ^end(%r : tensor<3xi8>)
^end(%last: tensor<3xi8>):
  return %last : tensor<3xi8>
}
{-# dialect_resources: { builtin: { r: "0x100000000102" } } #-}`;

const nativeText = runNative("mlir-opt", [], text).stdout.trim();
const nativeBytecode = (...flags) =>
  execFileSync(join(nativeTools(), "mlir-opt"), ["--emit-bytecode", ...flags], { input: text });

test.each([0, 3, 6])("version %i goes to native MLIR, and comes from it", async (version) => {
  const { ctx } = await testContext();
  const module = Module.parse(ctx, nativeBytecode(`--emit-bytecode-version=${version}`));
  expect(String(module).trim()).toBe(nativeText);
  const written = module.operation.toBytecode({ version });
  expect([isBytecode(written), written[4] >> 1]).toEqual([true, version]);
  expect(runNative("mlir-opt", [], written).stdout.trim()).toBe(nativeText);
});

test("bytes that are not bytecode are read as text", async () => {
  const { ctx } = await testContext();
  const saved = new TextEncoder().encode(`\ufeff// é\r\n${addition}`);
  expect(findOp(Module.parse(ctx, saved), "arith.addi").location.place.line).toBe(3);
});

test("bytecode needs the dialects that text does, IRDL's included", async () => {
  const [{ ctx }, other] = [await testContext(), await testContext()];
  const dialect =
    "irdl.dialect @toy { irdl.type @box irdl.operation @new { %t = irdl.any irdl.results(%t) } }";
  ctx.loadIRDL(dialect);
  const module = Module.parse(ctx, `"toy.new"() {k = 1} : () -> !toy.box`);
  const bytes = module.operation.toBytecode();
  expect(() => Module.parse(other.ctx, bytes, { fileName: "a.mlirbc" })).toThrow(
    /a.mlirbc.*dialect 'toy' is unknown/,
  );
  other.ctx.loadIRDL(dialect);
  const read = Module.parse(other.ctx, bytes);
  expect([String(read), findOp(read, "toy.new").isRegistered]).toEqual([String(module), true]);
});

test("only valid, self-contained ops and real versions are written", async () => {
  const { ctx } = await testContext();
  const module = Module.parse(ctx, addition);
  const add = findOp(module, "arith.addi");
  expect(String(Module.parse(ctx, add.parent.toBytecode()))).toBe(String(module));
  expect(() => add.toBytecode()).toThrow(/ops outside it/);
  expect(() => module.operation.toBytecode({ version: 99 })).toThrow(/version/);
  add.result.setType("f32");
  expect(() => module.operation.toBytecode()).toThrow(MLIRError);
});

test("damaged bytecode is an MLIRError or valid IR, and the context goes on", async () => {
  const { ctx } = await testContext();
  const sound = nativeBytecode();
  let refused = 0;
  for (let round = 0; round < runs(150); round++) {
    const at = 4 + ((round * 7919) % (sound.length - 4));
    const damaged =
      round % 10 === 0
        ? sound.subarray(0, at)
        : Uint8Array.from(sound).fill((round * 37) % 256, at, at + 1);
    try {
      using module = Module.parse(ctx, damaged);
      module.operation.verify();
    } catch (error) {
      expect(error, `round ${round}`).toBeInstanceOf(MLIRError);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(50);
  expect(Module.parse(ctx, addition).body.operations).toHaveLength(1);
});
