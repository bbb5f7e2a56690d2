import type { Requests } from "../protocol/messages.ts";
import { summarizeConversion } from "./conversion-summary.ts";
import { resultOf } from "./tracing.ts";

export async function describeConversion({ job }: Requests["conversion"]) {
  const { conversion } = await resultOf(job);
  if (!conversion) throw new Error("No conversion has run.");
  return summarizeConversion(conversion, job.fileNames?.ir ?? "<input>");
}
