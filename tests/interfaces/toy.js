// A dialect and models for the tests of interfaces.

import { DialectRegistry, MLIRError, Module, PassManager } from "mlir-lab";
import { expect } from "vitest";
import { testContext } from "../support/contexts.js";

export const toy = `irdl.dialect @toy {
  irdl.type @box { %content = irdl.any irdl.parameters(%content) }
  irdl.type @token
  irdl.attribute @rank { %rank = irdl.any irdl.parameters(%rank) }
  irdl.operation @neg { %in = irdl.any %out = irdl.any irdl.operands(%in) irdl.results(%out) }
  irdl.operation @wrap { %in = irdl.any %out = irdl.any irdl.operands(%in) irdl.results(%out) }
}`;

export const pure = { getEffects: () => [] };

export const boxing = { inferReturnTypes: ({ operands }) => [`!toy.box<${operands[0].type}>`] };

export const deadNeg = `func.func @f(%x: i32) -> i32 {
  %0 = "toy.neg"(%x) : (i32) -> i32
  return %x : i32
}`;

export const negInLoop = `func.func @f(%x: i32, %n: index) -> i32 {
  %r = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> i32 {
    %0 = "toy.neg"(%x) : (i32) -> i32
    %1 = arith.addi %sum, %0 : i32
    scf.yield %1 : i32
  }
  return %r : i32
}`;

/** A context with the toy dialect, and with what `fill` adds to its registry. */
export async function toyContext(fill = () => {}) {
  const registry = new DialectRegistry().addIRDL(toy);
  fill(registry);
  return testContext({ registry });
}

export function afterPasses(ctx, text, passes) {
  const module = Module.parse(ctx, text);
  PassManager.parse(ctx, `builtin.module(${passes})`).run(module);
  return module;
}

export function opNames(module) {
  const names = [];
  module.operation.walk((op) => void names.push(op.name));
  return names;
}

/** Returns the MLIRError that `work` must throw. */
export function failureOf(work) {
  try {
    work();
  } catch (error) {
    expect(error).toBeInstanceOf(MLIRError);
    return error;
  }
  throw new Error("nothing was thrown");
}

export function expectUsable(ctx) {
  const sum = `func.func @g() -> i32 {
    %two = arith.constant 2 : i32
    %sum = arith.addi %two, %two : i32
    return %sum : i32
  }`;
  expect(afterPasses(ctx, sum, "canonicalize").toString()).toContain("arith.constant 4 : i32");
}
