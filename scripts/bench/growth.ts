import { capture } from "../support/commands.ts";
import { usualSize } from "./inputs.ts";
import { median, printHeading, printRow } from "./timing.ts";

function measure(settings: object): { ms: number; megabytes: number } {
  const args = ["--import", "tsx", "scripts/bench/growth-job.ts", JSON.stringify(settings)];
  const samples = [1, 2, 3].map(() => JSON.parse(capture(process.execPath, args)));
  return {
    ms: median(samples.map(({ ms }) => ms)),
    megabytes: median(samples.map(({ megabytes }) => megabytes)),
  };
}

export async function measureGrowth(): Promise<void> {
  printHeading("a million ops", "ms", "growth from 100,000", "MB", "growth from 100,000");
  for (const oneBlock of [false, true]) {
    for (const trace of [false, true]) {
      const small = measure({ ops: usualSize, oneBlock, trace });
      const { ms, megabytes } = measure({ ops: 10 * usualSize, oneBlock, trace });
      const name = `${oneBlock ? "in one block" : "in functions"}${trace ? ", traced" : ""}`;
      printRow(name, ms, ms / small.ms, megabytes, megabytes / small.megabytes);
    }
  }
}
