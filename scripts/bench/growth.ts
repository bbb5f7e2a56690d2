import { capture } from "../support/commands.ts";
import { growingJobs } from "./growing-jobs.ts";
import { usualSize } from "./inputs.ts";
import { median, printHeading, printRow } from "./timing.ts";

function measure(name: string, ops: number): { ms: number; megabytes: number } {
  const args = ["--import", "tsx", "scripts/bench/growth-job.ts", name, String(ops)];
  const samples = [1, 2, 3].map(() => JSON.parse(capture(process.execPath, args)));
  return {
    ms: median(samples.map(({ ms }) => ms)),
    megabytes: median(samples.map(({ megabytes }) => megabytes)),
  };
}

export async function measureGrowth(): Promise<void> {
  printHeading("a million ops", "ms", "growth from 100,000", "MB", "growth from 100,000");
  for (const name of Object.keys(growingJobs)) {
    const small = measure(name, usualSize);
    const { ms, megabytes } = measure(name, 10 * usualSize);
    printRow(name, ms, ms / small.ms, megabytes, megabytes / small.megabytes);
  }
}
