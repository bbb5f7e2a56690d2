import { type Diagnostic, type Job, run } from "mlir-lab";
import type { Requests } from "../protocol/messages.ts";

/** One step is enough to learn which function the library chooses. */
export async function outlineProgram({ job }: Requests["outline"]) {
  const { functions, execution } = await run({ ...job, exec: { maxSteps: 1 } });
  return { functions, usualEntry: execution?.entry };
}

function wrongArgumentIn({ code, data, message }: Diagnostic) {
  if (code !== "invalid-argument" || data?.argument === undefined) return undefined;
  // At its field, it is plain which argument is meant.
  const reason = message.replace(/^argument \d+ of @.*? is no /s, "This is no ");
  return { index: Number(data.argument), reason };
}

/** Where the input is what runs, nobody needs to hear that nothing was applied to it. */
function isBesideThePoint({ code }: Diagnostic, { options, pipeline }: Job): boolean {
  const runsInput = options?.pipelineOnly === true && pipeline === undefined;
  return runsInput && (code === "patterns-not-applied" || code === "options-ignored");
}

/** A wrong argument is no problem of the input's, so it leaves the diagnostics. */
export async function runProgram({ job }: Requests["run"]) {
  const result = await run({ ...job, describeDialects: true });
  const { status, output, diagnostics, dialects = [], execution } = result;
  return {
    status,
    output,
    dialects,
    execution,
    diagnostics: diagnostics.filter((one) => !wrongArgumentIn(one) && !isBesideThePoint(one, job)),
    wrongArgument: diagnostics.map(wrongArgumentIn).find(Boolean),
    hasConversion: false,
    stepGroups: [],
  };
}
