import { once } from "node:events";
import { Worker } from "node:worker_threads";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Tally } from "../upstream/chunks.js";
import { choiceLists, runs, seed } from "./generators.js";
import { mutatedJob } from "./mutations.js";

const startWorker = () => new Worker(new URL("job-worker.js", import.meta.url));
const batchSize = 500;

test("mutated patterns, IRDL and IR never crash or hang, and each error has a place", {
  timeout: 0,
}, async () => {
  const tally = new Tally();
  let worker = startWorker();
  for (let done = 0; done < runs(1500); done += batchSize) {
    for (const job of fc
      .sample(choiceLists, { seed: seed + done, numRuns: batchSize })
      .map(mutatedJob)) {
      worker.postMessage(job);
      const [result] = await once(worker, "message", { signal: AbortSignal.timeout(60_000) }).catch(
        async (error) => {
          await worker.terminate();
          worker = startWorker();
          return [{ status: `no answer: ${error}`, diagnostics: [] }];
        },
      );
      const { status, diagnostics, invalidOutput } = result;
      const errors = diagnostics.filter(({ severity }) => severity === "error");
      const isSound =
        ["ok", "not-converged", "error"].includes(status) &&
        errors.length > 0 === (status === "error") &&
        errors.every(
          ({ line, message }) =>
            line > 0 && !/stack overflowed|gave up|crashed|out of memory/.test(message),
        ) &&
        !invalidOutput;
      expect.soft(isSound, isSound ? "" : JSON.stringify({ result, job })).toBe(true);
      tally.count(status);
    }
  }
  await worker.terminate();
  tally.show("Mutated jobs:");
  expect(tally.get("ok")).toBeGreaterThan(runs(1500) / 10);
});
