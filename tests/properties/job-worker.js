// Runs jobs in a thread that a test can give up on, should one of them hang.

import { parentPort } from "node:worker_threads";
import { Context, Module, run } from "mlir-lab";

async function verifies(job, output) {
  const ctx = await Context.create({ allowUnregisteredDialects: true });
  try {
    for (const dialect of job.dialects) ctx.loadIRDL(dialect);
    Module.parse(ctx, output);
    return undefined;
  } catch (error) {
    return error.message;
  } finally {
    ctx.dispose();
  }
}

parentPort.on("message", async (job) => {
  const { status, output, diagnostics, steps } = await run(job);
  const invalidOutput = steps?.length > 0 ? await verifies(job, output) : undefined;
  parentPort.postMessage({ status, diagnostics, invalidOutput });
});
