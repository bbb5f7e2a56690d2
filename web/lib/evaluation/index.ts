export { type CheckOptions, checkRewrite } from "./check-rewrite.ts";
export type { CheckVerdict, Counterexample, FunctionCheck, RewriteCheck } from "./verdicts.ts";
