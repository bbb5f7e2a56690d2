import { floatIR, subOfNeg, usualSize, withCallback } from "./inputs.ts";
import { printHeading, printRow, race, timedJob } from "./timing.ts";

export async function measureOverheads(): Promise<void> {
  const job = { ir: floatIR(usualSize), patterns: subOfNeg };
  const [plain = 0, called = 0, traced = 0] = await race("overheads", [
    () => timedJob(job),
    () => timedJob({ ...job, ...withCallback }),
    () => timedJob({ ...job, options: { trace: true } }),
  ]);
  printHeading("the job with 1 PDL pattern", "ms", "ratio");
  printRow("plain", plain, 1);
  printRow("with a JavaScript callback in each rewrite", called, called / plain);
  printRow("traced", traced, traced / plain);
}
