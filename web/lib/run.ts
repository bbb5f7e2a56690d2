import type { Job, JobHost, JobResult } from "./job/job.ts";
import { runJob } from "./job/run.ts";
import { importOwnModule } from "./own-modules.ts";

/**
 * Runs a job in a fresh context. Whatever is wrong with its texts comes back as a status with
 * diagnostics; a job of the wrong shape is a `TypeError` or a `RangeError`.
 * It cannot stop a script that never returns: for a time limit, call it in a worker.
 */
export function run(job: Job, host: JobHost = {}): Promise<JobResult> {
  return runJob(job, host, importOwnModule);
}
