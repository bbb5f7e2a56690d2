// Runs one job of a given size, alone in its process, and prints its time and its peak memory.

import { floatIR, opsPerFunction, subOfNeg } from "./inputs.ts";
import { timedJob } from "./timing.ts";

const { ops, oneBlock, trace } = JSON.parse(process.argv[2] as string);
const job = (size: number) => ({
  ir: floatIR(size, oneBlock ? size : opsPerFunction),
  patterns: subOfNeg,
  options: { trace },
});

// Compiling the engine's hot functions would make the small job look slow, and the growth small.
for (let round = 0; round < 20; round++) await timedJob(job(1000));
const before = process.resourceUsage().maxRSS;
const { ms } = await timedJob(job(ops));
console.log(JSON.stringify({ ms, megabytes: (process.resourceUsage().maxRSS - before) / 1024 }));
