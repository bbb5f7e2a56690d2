import { type Job, type JobResult, run } from "mlir-lab";
import type { Requests } from "../protocol/messages.ts";
import { summarizeConversion } from "./conversion-summary.ts";
import { resultOf } from "./tracing.ts";

/** A job can also fail after its conversion, in the check or in a pass. */
async function hasConversionFailed(job: Job, result: JobResult): Promise<boolean> {
  if (result.status === "ok" || result.check) return false;
  if (job.pipeline === undefined || job.options?.pipelineOnly) return true;
  const options = { ...job.options, trace: true };
  const alone = await run({ ...job, options, pipeline: undefined, check: undefined });
  // Another report than the driver's is that of a conversion which failed in a pass.
  const isOfPass = JSON.stringify(alone.conversion) !== JSON.stringify(result.conversion);
  return isOfPass || alone.status !== "ok";
}

export async function describeConversion({ job }: Requests["conversion"]) {
  const result = await resultOf(job);
  if (!result.conversion) throw new Error("No conversion has run.");
  return summarizeConversion(result.conversion, {
    inputFile: job.fileNames?.ir ?? "<input>",
    hasFailed: await hasConversionFailed(job, result),
  });
}
