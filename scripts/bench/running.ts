// Running a program, and checking its lowering.

import { run } from "mlir-lab";
import { matmul } from "./inputs.ts";
import { printHeading, printRow, race, timedJob } from "./timing.ts";

export async function measureRunning(): Promise<void> {
  const job = { ir: matmul(64), exec: { arguments: ["dense<1>", "dense<2>", "dense<3>"] } };
  const start = performance.now();
  const { execution } = await run(job);
  const first = performance.now() - start;
  if (!execution?.results[0]?.startsWith("dense<[[131.0, "))
    throw new Error("the product is wrong");
  const pipeline =
    "builtin.module(one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,convert-scf-to-cf,convert-to-llvm)";
  const [warm = 0] = await race("a matmul", [() => timedJob(job)], 5);
  const [check = 0] = await race(
    "a check",
    [() => timedJob({ ir: matmul("?"), pipeline, check: true })],
    5,
  );
  printHeading("running", "measured");
  printRow("a 64 by 64 matmul, the first job, ms", first);
  printRow("the same again, ms", warm);
  printRow("its steps, millions", execution.steps / 1e6);
  printRow("checking a dynamic matmul's lowering, ms", check);
}
