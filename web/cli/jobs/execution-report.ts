// What `exec` writes: what the program printed, its results, and what it left in its arguments.

import type { Execution } from "../../lib/index.ts";

/** As C's "%e" has it, which is also how MLIR writes most floats. */
function withExponent(literal: string): string {
  const number = Math.fround(Number(literal));
  if (!Number.isFinite(number)) return literal;
  const sign = Object.is(number, -0) ? "-" : "";
  return sign + number.toExponential(6).replace(/e([+-])(\d)$/, "e$10$2");
}

export function formatExecution(execution: Execution, hasArguments: boolean): string {
  const { printed, results, resultTypes, memory } = execution;
  // The one case with a float that mlir-cpu-runner has, and so the one that tests expect.
  const isLikeRunner = !hasArguments && String(resultTypes) === "f32";
  const lines = [
    ...(isLikeRunner ? results.map(withExponent) : results),
    ...memory.map(({ name, value }) => `%${name} = ${value}`),
  ];
  const gap = lines.length > 0 && /[^\n]$/.test(printed) ? "\n" : "";
  return printed + gap + lines.map((line) => `${line}\n`).join("");
}
