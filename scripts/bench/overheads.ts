import { run } from "mlir-lab";
import { floatIR, subOfNeg, usualSize, withCallback } from "./inputs.ts";
import { printHeading, printRow, race, timed, timedJob } from "./timing.ts";

export async function measureOverheads(): Promise<void> {
  const job = { ir: floatIR(usualSize), patterns: subOfNeg };
  const tracedJob = { ...job, options: { trace: true } };
  const [plain = 0, called = 0, traced = 0, read = 0] = await race("overheads", [
    () => timedJob(job),
    () => timedJob({ ...job, ...withCallback }),
    () => timedJob(tracedJob),
    () =>
      timed(async () => {
        const { output, steps } = await run(tracedJob);
        return steps?.length ? output : "";
      }),
  ]);
  printHeading("the job with 1 PDL pattern", "ms", "ratio");
  printRow("plain", plain, 1);
  printRow("with a JavaScript callback in each rewrite", called, called / plain);
  printRow("traced", traced, traced / plain);
  printRow("traced, and its steps read", read, read / plain);
}
