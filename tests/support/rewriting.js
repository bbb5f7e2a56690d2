import { applyPatternsGreedily, Module, PDLModule, RewritePatternSet } from "mlir-lab";
import { testContext } from "./contexts.js";

export const addition = `func.func @f(%a: i32, %b: i32) -> i32 {
  %r = arith.addi %a, %b : i32
  return %r : i32
}`;

/** A PDL pattern `p` for `%root = arith.addi %x, %y : %t`; its line 6 is `match`, line 8 `rewrite`. */
export function onAddition(rewrite, match = "") {
  return `pdl.pattern @p : benefit(1) {
  %t = type
  %x = operand
  %y = operand
  %root = operation "arith.addi"(%x, %y : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  ${match}
  rewrite %root {
    ${rewrite}
  }
}`;
}

/** Returns the error that `work` throws. */
export function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}

/**
 * Parses `ir` and gathers patterns: `pdl` or `pdll` text with its `rewrites` and `constraints`, and
 * `patterns`, a list of arguments for RewritePatternSet.add.
 */
export async function prepare({
  ir = addition,
  dialect,
  pdl,
  pdll,
  rewrites,
  constraints,
  patterns,
}) {
  const { ctx, warnings } = await testContext({ allowUnregisteredDialects: true });
  if (dialect) ctx.loadIRDL(dialect);
  const module = Module.parse(ctx, ir);
  const definitions = pdll ? PDLModule.parsePDLL(ctx, pdll) : PDLModule.parse(ctx, pdl ?? "");
  for (const entry of Object.entries(rewrites ?? {})) definitions.registerRewriteFunction(...entry);
  for (const entry of Object.entries(constraints ?? {}))
    definitions.registerConstraintFunction(...entry);
  const set = new RewritePatternSet(ctx).addPDL(definitions);
  for (const entry of patterns ?? []) set.add(...entry);
  const freeze = () => set.freeze();
  const apply = (options) => applyPatternsGreedily(module, freeze(), options);
  return { ctx, warnings, module, before: module.toString(), freeze, apply };
}

/** The lines inside the first function of a module or of its text, without their indentation. */
export function bodyOf(module) {
  return String(module)
    .trim()
    .split("\n")
    .slice(2, -2)
    .map((line) => line.trim());
}
