// Measures the built package beside native MLIR. Arguments name the parts to run; default: all.

import { cpus } from "node:os";
import { measureConversion } from "./bench/conversion.ts";
import { measureDialects } from "./bench/dialects.ts";
import { measureGrowth } from "./bench/growth.ts";
import { measureLowering } from "./bench/lowering.ts";
import { compareWithNative } from "./bench/native.ts";
import { measureOverheads } from "./bench/overheads.ts";
import { measurePlayground } from "./bench/playground.ts";
import { measureRunning } from "./bench/running.ts";
import { measureStart } from "./bench/start.ts";
import { printHeading, printRow } from "./bench/timing.ts";
import { runScript, SetupError } from "./support/commands.ts";

const parts: Record<string, () => Promise<void>> = {
  native: compareWithNative,
  overheads: measureOverheads,
  growth: measureGrowth,
  conversion: measureConversion,
  lowering: measureLowering,
  running: measureRunning,
  start: measureStart,
  dialects: measureDialects,
  playground: async () => {
    printHeading("the playground", "measured");
    for (const row of await measurePlayground()) printRow(...row);
  },
};

await runScript(async () => {
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`);
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
    const part = parts[name];
    if (!part) throw new SetupError(`the parts are ${Object.keys(parts).join(", ")}`);
    await part();
  }
});
