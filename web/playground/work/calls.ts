// What the Run view runs: which function, of which IR, with which arguments.

import type { Job } from "mlir-lab";
import type { Outline, Signature } from "../protocol/program.ts";
import { exampleLiteral } from "./example-literals.ts";
import { isBlank, jobOf, type Work } from "./workspace.ts";

/** The function that is asked for, if the input has it. */
export function chosenFunction(
  { entry }: Work["exec"],
  { functions = [], usualEntry }: Outline,
): Signature | undefined {
  const named = (wanted: string | undefined) => functions.find(({ name }) => name === wanted);
  return named(entry) ?? named(entry?.replace(/^@/, "")) ?? named(usualEntry) ?? functions[0];
}

/** A job that rewrites nothing. The script stays, for its hooks. */
export function jobOfInput(work: Work): Job {
  const { engine } = work.options;
  const allowUnregisteredDialects =
    work.options.allowUnregisteredDialects || work.pipeline.includes("-allow-unregistered-dialect");
  const options = { allowUnregisteredDialects, engine, pipelineOnly: true };
  return { ...jobOf({ ...work, pipeline: "", check: false }), options };
}

/** It has no check, as a counterexample would keep the program from running. */
function jobOfResult(work: Work): Job {
  return jobOf({ ...work, check: false });
}

export function jobOfCall(work: Work, outline: Outline, maxSteps: number): Job {
  const { exec } = work;
  const chosen = chosenFunction(exec, outline);
  const literals = chosen?.parameters.map(({ type }, index) => {
    const given = exec.arguments[index] ?? "";
    return isBlank(given) ? (exampleLiteral(type) ?? "") : given;
  });
  return {
    ...(exec.of === "input" ? jobOfInput(work) : jobOfResult(work)),
    exec: { entry: chosen?.name ?? exec.entry, arguments: literals ?? exec.arguments, maxSteps },
  };
}
