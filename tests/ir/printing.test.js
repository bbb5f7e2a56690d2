// The printer guesses that a module needs no alias, and copies the text of a type that it has printed.

import { Module } from "mlir-lab";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";

const map = "affine_map<(d0) -> (d0 + 1)>";
const longTuple = `tuple<${Array(17).fill("i1")}>`;
const first = `!llvm.struct<"a", (struct<"b", (struct<"a">)>)>`;
const second = `!llvm.struct<"b", (struct<"a", (struct<"b">)>)>`;
const withAttribute = (attribute) => `"t.op"() {a = ${attribute}} : () -> ()`;

test.each([
  ["no alias", withAttribute("1")],
  ["an alias in the last op", withAttribute(map)],
  ["an alias deep in an attribute", withAttribute(`[{b = tensor<1xf32, ${map}>}]`)],
  ["an alias in a type", `"t.op"() : () -> (memref<1xf32, ${map}>, memref<1xf32, ${map}>)`],
  ["an alias for a type", `"t.op"() : () -> (${longTuple}, () -> ${longTuple})`],
  ["an alias in a property", `"t.op"() <{a = ${map}}> : () -> ()`],
  ["an alias of a dialect", withAttribute('#llvm.di_file<"a" in "b">')],
  ["a location as an attribute", withAttribute('loc("a":1:2)')],
  ["a distinct attribute", withAttribute("[distinct[5]<>, distinct[3]<1>, distinct[5]<>]")],
  [
    "a map that is printed in place",
    "func.func @g(%m: memref<4xf32>) { %0 = affine.load %m[1] : memref<4xf32> return }",
  ],
  ["structs that contain each other", `"t.op"() : () -> (${first}, ${second}, ${first})`],
  [
    "a resource before an alias",
    `${withAttribute("dense_resource<r> : tensor<1xi8>")}\n${withAttribute(map)}
    {-# dialect_resources: { builtin: { r: "0x0100000007" } } #-}`,
  ],
])("a module with %s prints as in native MLIR", async (_, last) => {
  const ir = `func.func private @f(i32) -> i32\n${last}`;
  const { ctx } = await testContext({ allowUnregisteredDialects: true });
  const module = Module.parse(ctx, ir);
  for (const generic of [false, true]) {
    const flags = ["--allow-unregistered-dialect", `--mlir-print-op-generic=${generic}`];
    const { ok, stdout } = runNative("mlir-opt", flags, ir);
    expect(ok).toBe(true);
    expect(module.toString({ generic }).trim()).toBe(stdout.trim());
  }
});
