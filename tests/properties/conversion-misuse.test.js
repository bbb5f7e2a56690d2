import { expect, test } from "vitest";
import { runs, seed } from "../support/extent.js";
import { sweep } from "./sweeps/sweep.js";

const count = runs(400, 4000);

test("random use of the conversion rewriter ends in valid IR, or in the IR as it was", {
  timeout: 0,
}, async () => {
  const trial = new URL("conversion-trial.js", import.meta.url);
  const { tally, seen, faults } = await sweep(trial, { seed, count, patience: 20_000 });
  tally.show("Conversions with random patterns:");
  faults.expectNone();
  expect(seen.size).toBeGreaterThan(25);
  tally.expectAtLeast({ converted: count / 10, analysed: count / 10, refused: count / 10 });
});
