import { Builder, Module } from "mlir-lab";
import { expect } from "vitest";
import { testContext } from "./contexts.js";
import { runNative } from "./native.js";

/** An empty module, with a builder at its end. */
export async function startBuilding(options) {
  const { ctx } = await testContext(options);
  const module = Module.create(ctx);
  return { ctx, module, b: Builder.atEnd(module.body) };
}

/** Expects `module` to be valid, and to be what native MLIR reads from `text`. */
export function expectIR(module, text) {
  module.operation.verify();
  const flags = ["--allow-unregistered-dialect", "--mlir-print-op-generic"];
  const { stdout, stderr } = runNative("mlir-opt", flags, text);
  expect(stderr).toBe("");
  expect(module.toString({ generic: true }).trim()).toBe(stdout.trim());
}
