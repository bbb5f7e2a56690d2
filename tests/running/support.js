import { checkRewrite, EvaluationError, evaluate, Module } from "mlir-lab";
import { testContext } from "../support/contexts.js";

export const fullContext = () => testContext({ engine: "full" });

export async function executed(text, options) {
  const { ctx, warnings } = await fullContext();
  return { ...evaluate(Module.parse(ctx, text), options), warnings };
}

/** The error with which the program ends, and what it printed until then. */
export async function failure(text, options) {
  try {
    await executed(text, options);
  } catch (error) {
    if (!(error instanceof EvaluationError)) throw error;
    return { ...error.diagnostics.at(-1), printed: error.execution.printed };
  }
  throw new Error("the program ran to its end");
}

/** The number of the line that has the comment "// here", or another word. */
export const markedLine = (text, word = "here") =>
  text.split("\n").findIndex((line) => line.includes(`// ${word}`)) + 1;

export const onModule = (passes) => `builtin.module(${passes})`;

export async function checked(before, after, options) {
  const { ctx } = await fullContext();
  return checkRewrite(Module.parse(ctx, before), Module.parse(ctx, after), options);
}
