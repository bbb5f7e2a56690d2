export { type CheckOptions, checkRewrite } from "./check-rewrite.ts";
export { type Argument, type EvaluateOptions, evaluate } from "./evaluate.ts";
export {
  EvaluationError,
  type Execution,
  type FunctionSignature,
  type Parameter,
} from "./execution.ts";
export type {
  CheckVerdict,
  Counterexample,
  Culprit,
  Difference,
  FunctionCheck,
  RewriteCheck,
} from "./verdicts.ts";
