import { Context } from "mlir-lab";
import { onTestFinished } from "vitest";

/** A context that is disposed of when the test ends. Its warnings gather in `warnings`. */
export async function testContext(options) {
  const ctx = await Context.create(options);
  const warnings = [];
  ctx.attachDiagnosticHandler((diagnostic) => warnings.push(diagnostic));
  onTestFinished(() => ctx.dispose());
  return { ctx, warnings };
}

export function findOp(module, name) {
  const found = [];
  module.operation.walk((op) => op.name === name && found.push(op));
  if (found.length === 0) throw new Error(`no ${name} in ${module}`);
  return found[0];
}
