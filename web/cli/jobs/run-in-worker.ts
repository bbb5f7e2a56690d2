import { Worker } from "node:worker_threads";
import { errorAt } from "../../lib/diagnostics/diagnostic.ts";
import { describeThrown } from "../../lib/diagnostics/errors.ts";
import type { Job, JobResult, JobStatus } from "../../lib/index.ts";

export interface Task {
  job: Job;
  /** Where PDLL's `#include` also looks. */
  includeFolders: string[];
}

/** Only a thread that can be ended stops a callback that never returns. */
export async function runInWorker(
  task: Task,
  seconds: number | undefined,
  file = new URL("./job-worker.js", import.meta.url),
): Promise<JobResult> {
  const { job } = task;
  const worker = new Worker(file, { workerData: task, stdout: true });
  // Standard output is for the result alone.
  worker.stdout.pipe(process.stderr, { end: false });

  let timer: NodeJS.Timeout | undefined;
  const result = await new Promise<JobResult>((resolve) => {
    const end = (status: JobStatus, message: string) => {
      const file = job.fileNames?.script ?? job.fileNames?.ir ?? "";
      const line = status === "timeout" ? 0 : 1;
      const place = { file: line ? file : "", line, column: line };
      resolve({
        status,
        output: "",
        diagnostics: [errorAt(status === "timeout" ? "timeout" : "script-ended", place, message)],
      });
    };
    worker.on("message", (json: string) => resolve(JSON.parse(json)));
    worker.on("error", (error) => end("error", `the job ended with ${describeThrown(error)}`));
    worker.on("exit", () =>
      end("error", "the script exited, or waits for something that never comes"),
    );
    if (seconds !== undefined) {
      const advice = "look for a callback that never returns, or raise --timeout";
      const message = `the job was stopped after ${seconds} s; ${advice}`;
      timer = setTimeout(() => end("timeout", message), seconds * 1000);
    }
  });
  clearTimeout(timer);
  await worker.terminate();
  return result;
}
