// Runs a trial on many seeds, in a thread that can be given up on, and gathers all that goes wrong.

import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { Tally } from "../../support/tally.js";
import { Faults } from "./faults.js";

/**
 * `trial` is the URL of a module whose `prepare(witness, data)` gives a function of a seed. The seeds
 * are `seed` and those after it, so runs can be shared out, and one input can be tried alone.
 */
export async function sweep(trial, { seed, count, data, patience = 60_000, tell = console.log }) {
  const found = { tally: new Tally(), seen: new Set(), faults: new Faults(tell) };
  const end = seed + count;
  for (let first = seed; first < end; ) {
    const workerData = { trial: String(trial), data, first, end };
    const worker = new Worker(new URL("worker.js", import.meta.url), { workerData });
    let hangs = false;
    const watchdog = setTimeout(() => {
      hangs = true;
      worker.terminate();
    }, patience);
    let current = {};
    for await (const [news] of on(worker, "message", { close: ["exit"] })) {
      watchdog.refresh();
      if (news.begun) current = news.begun;
      if (news.outcome) found.tally.count(news.outcome);
      if (news.seen) found.seen.add(news.seen);
      if (news.fault) found.faults.add(news.fault);
    }
    clearTimeout(watchdog);
    if (!hangs) break;
    found.faults.add({ ...current, message: "it hangs" });
    first = (current.seed ?? end) + 1;
  }
  return found;
}
