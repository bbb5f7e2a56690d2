import { expect, test } from "vitest";
import { Tally } from "../upstream/chunks.js";
import { runs, seed } from "./generators.js";
import { collectSpecimens, sweep } from "./odd-sweep.js";

/** Where a pass gives up by itself, it must be named, and the IR kept. Folders must not fail at all. */
function isSound({ outcome, culprit, lastValidIR, ir }) {
  if (["ok", "not converged", "refused"].includes(outcome)) return true;
  return culprit?.name.startsWith("pass ") && culprit.place.line > 0 && lastValidIR === ir;
}

test("folders and passes neither crash nor hang on odd but valid IR, and their output parses", {
  timeout: 0,
}, async () => {
  const tally = new Tally();
  const names = new Set();
  for await (const result of sweep(await collectSpecimens(), { seed, count: runs(2500) })) {
    expect.soft(isSound(result), isSound(result) ? "" : JSON.stringify(result)).toBe(true);
    tally.count(result.outcome);
    names.add(result.name);
  }
  tally.show(`Runs on odd programs around ${names.size} kinds of op:`);
  expect(tally.get("ok")).toBeGreaterThan(runs(2500) * 2);
  expect(names.size).toBeGreaterThan(200);
});
