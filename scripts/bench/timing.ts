import { type Job, run } from "mlir-lab";
import { SetupError } from "../support/commands.ts";

export interface Sample {
  ms: number;
  output: string;
}

export type Contender = () => Promise<Sample>;

export function median(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] as number;
}

/** Times `work` alone, and not the making of the output that is compared. */
export async function timed<T>(
  work: () => T | Promise<T>,
  show: (result: T) => string = String,
): Promise<Sample> {
  const start = performance.now();
  const result = await work();
  const ms = performance.now() - start;
  return { ms, output: show(result) };
}

export function timedJob(job: Job): Promise<Sample> {
  return timed(
    () => run(job),
    ({ status, output, diagnostics }) => {
      if (status !== "ok")
        throw new SetupError(`a job ended as ${status}: ${diagnostics[0]?.message}`);
      return output;
    },
  );
}

/**
 * Returns each contender's median. They take turns, so that a busy spell slows all alike. A first
 * round is not counted: it warms them up, and shows that their outputs are equal.
 */
export async function race(name: string, contenders: Contender[], rounds = 9): Promise<number[]> {
  const outputs = new Set<string>();
  for (const contender of contenders) outputs.add((await contender()).output.trim());
  if (outputs.size !== 1) throw new SetupError(`the outputs of '${name}' differ`);

  const times = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) {
      times[index]?.push((await contender()).ms);
    }
  }
  return times.map(median);
}

/** Prints a row of a Markdown table. */
export function printRow(...cells: (string | number)[]): void {
  const show = (cell: string | number) =>
    typeof cell === "string" ? cell : cell.toFixed(cell < 10 ? 2 : cell < 30 ? 1 : 0);
  console.log(`| ${cells.map(show).join(" | ")} |`);
}

export function printHeading(...cells: string[]): void {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => "---"));
}
