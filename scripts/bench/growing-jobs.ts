// One job of each kind, for a number of ops.

import type { Job } from "mlir-lab";
import * as inputs from "./inputs.ts";

const { floatIR, subOfNeg: patterns } = inputs;
const options = { trace: true };

export const growingJobs: Record<string, (ops: number) => Job> = {
  "PDL, in functions": (ops) => ({ ir: floatIR(ops), patterns }),
  "PDL, in functions, traced": (ops) => ({ ir: floatIR(ops), patterns, options }),
  "PDL, in one block": (ops) => ({ ir: floatIR(ops, ops), patterns }),
  "PDL, in one block, traced": (ops) => ({ ir: floatIR(ops, ops), patterns, options }),
  "PDL with a callback": (ops) => ({ ir: floatIR(ops), ...inputs.withCallback }),
  "a conversion": (ops) => ({
    ir: floatIR(ops),
    patterns: inputs.lowerFloats,
    options: { driver: "full", ...inputs.floatTarget },
  }),
  "canonicalize, cse": (ops) => ({
    ir: inputs.integerIR(ops),
    pipeline: "builtin.module(canonicalize,cse)",
  }),
  // A matmul becomes about a hundred ops.
  "tensors to llvm": (ops) => ({ ir: inputs.matmuls(ops / 100), pipeline: inputs.tensorsToLLVM }),
};
