import { Context, type EngineName } from "mlir-lab";
import { engineSize } from "../engine/engine-size.ts";
import { capture } from "../support/commands.ts";
import { floatIR, subOfNeg, withCallback } from "./inputs.ts";
import { median, printHeading, printRow, timed } from "./timing.ts";

/** In a new process each time, and without the time that Node itself takes to start. */
function importToResult(job: object): number {
  const program = `const start = performance.now();
    const { status } = await (await import("mlir-lab")).run(${JSON.stringify(job)});
    if (status !== "ok") throw new Error(status);
    console.log(performance.now() - start);`;
  const args = ["--input-type=module", "--eval", program];
  return median(Array.from({ length: 15 }, () => Number(capture(process.execPath, args))));
}

export async function timeFurtherContext(engine: EngineName, rounds: number): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    times.push((await timed(async () => (await Context.create({ engine })).dispose())).ms);
  }
  return median(times);
}

/** None can have the instance of another. */
async function timeContextBesideOthers(rounds: number): Promise<number> {
  const contexts: Context[] = [];
  const times: number[] = [];
  while (times.length < rounds) {
    times.push((await timed(async () => contexts.push(await Context.create()))).ms);
  }
  for (const ctx of contexts) ctx.dispose();
  return median(times);
}

export async function measureStart(): Promise<void> {
  const job = { ir: floatIR(10, 10), patterns: subOfNeg };
  printHeading("start and size", "");
  printRow("import to first result, ms", importToResult(job));
  printRow("the same with a script, ms", importToResult({ ...job, ...withCallback }));

  printRow("a further context, ms", await timeFurtherContext("small", 101));
  printRow("the same while the earlier ones live, ms", await timeContextBesideOthers(21));

  const { plain, brotli } = engineSize();
  printRow("the engine, MB", plain / 1e6);
  printRow("the engine with brotli, MB", brotli / 1e6);
}
