// Runs one job of a given size, alone in its process, and prints its time and its peak memory.

import type { Job } from "mlir-lab";
import { growingJobs } from "./growing-jobs.ts";
import { timedJob } from "./timing.ts";

const [name = "", ops] = process.argv.slice(2);
const job = growingJobs[name] as (ops: number) => Job;

// Compiling the engine's hot functions would make the small job look slow, and the growth small.
for (let round = 0; round < 20; round++) await timedJob(job(1000));
const before = process.resourceUsage().maxRSS;
const { ms } = await timedJob(job(Number(ops)));
console.log(JSON.stringify({ ms, megabytes: (process.resourceUsage().maxRSS - before) / 1024 }));
