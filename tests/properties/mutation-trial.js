import { Context, Module, run } from "mlir-lab";
import { numbersOf } from "./generators.js";
import { mutatedJob } from "./mutations.js";

let shared;

/** Returns why `output` does not parse and verify, if it does not. */
async function flawOf(output, dialects) {
  // A context keeps dialects, the bodies of named structs and resources for good.
  const leavesMarks = dialects.length > 0 || /irdl\.|struct<"|_resource/.test(output);
  const isOfFullEngine = /(?<![\w%@.])(index|transform|vector)\.\w/.test(output);
  const create = (engine) => Context.create({ allowUnregisteredDialects: true, engine });
  if (!shared || shared.isDisposed) shared = await create();
  const isOwn = leavesMarks || isOfFullEngine;
  const ctx = isOwn ? await create(isOfFullEngine ? "full" : "small") : shared;
  const detach = ctx.attachDiagnosticHandler(() => true);
  try {
    for (const dialect of dialects) ctx.loadIRDL(dialect);
    Module.parse(ctx, output).dispose();
  } catch (error) {
    return error.message;
  } finally {
    detach();
    if (isOwn) ctx.dispose();
  }
}

export function problemWith({ status, diagnostics }) {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const ended = errors.find(({ message }) =>
    /stack overflowed|gave up|crashed|out of memory/.test(message),
  );
  const unplaced = errors.find(({ line }) => !(line > 0));
  if (ended) return ended.message;
  if (!["ok", "not-converged", "error"].includes(status)) return `${status}: ${errors[0]?.message}`;
  if (errors.length > 0 !== (status === "error")) return `${status}, with ${errors.length} errors`;
  return unplaced && `an error has no place: ${unplaced.message}`;
}

export function prepare(witness) {
  return async (seed) => {
    const job = mutatedJob(numbersOf(seed));
    witness.begin(job);
    const result = await run(job);
    witness.count(result.status);
    const problem = problemWith(result);
    if (problem) witness.fault(problem);
    const flaw = result.steps?.length > 0 && (await flawOf(result.output, job.dialects));
    if (flaw) witness.fault(`invalid output: ${flaw.split("\n")[0]}`, result.output);
  };
}
