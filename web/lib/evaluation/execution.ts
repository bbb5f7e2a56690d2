// What running a function gives, as plain data.

import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { expectInteger, MLIRError } from "../diagnostics/errors.ts";

export interface Parameter {
  /** As it is written, without the percent sign. */
  name: string;
  type: string;
}

export interface FunctionSignature {
  name: string;
  parameters: Parameter[];
}

export interface Execution {
  entry: string;
  /** The function has returned, or the program has called `exit`. */
  finished: boolean;
  /** As literals, such as "7", "2.5" and "dense<[1, 2]>", which may be given as arguments. */
  results: string[];
  resultTypes: string[];
  printed: string;
  printedToStderr: string;
  /** What is left in each argument that is a memref or a pointer, unless it was freed. */
  memory: { argument: number; name: string; value: string }[];
  /** About one for each op of the llvm dialect that has run. */
  steps: number;
  /** Present if the program has called `exit`. */
  exitCode?: number;
}

/** The program could not be run to its end. `execution` has what it printed until then. */
export class EvaluationError extends MLIRError {
  constructor(
    diagnostics: Diagnostic[],
    readonly execution: Execution,
    options?: ErrorOptions,
  ) {
    super(diagnostics, options);
  }
}

export const executionLimits = {
  defaultSteps: 500_000_000,
  defaultMemory: 256 * 2 ** 20,
  /** The engine has 2 GB, and keeps a second byte for each of the program's. */
  mostMemory: 768 * 2 ** 20,
};

export function checkLimits({
  maxSteps,
  maxMemory,
}: {
  maxSteps?: number | undefined;
  maxMemory?: number | undefined;
}): [steps: number, bytes: number] {
  const { defaultSteps, defaultMemory, mostMemory } = executionLimits;
  return [
    expectInteger(maxSteps ?? defaultSteps, 1, Number.MAX_SAFE_INTEGER, "maxSteps"),
    expectInteger(maxMemory ?? defaultMemory, 1, mostMemory, "maxMemory"),
  ];
}
