import { expect, test } from "vitest";
import { runs, seed } from "../support/extent.js";
import { sweep } from "./sweeps/sweep.js";

const count = runs(1500, 20_000);

test("mutated patterns, IRDL and IR never crash or hang, and each error has a place", {
  timeout: 0,
}, async () => {
  const trial = new URL("mutation-trial.js", import.meta.url);
  const { tally, faults } = await sweep(trial, { seed, count });
  tally.show("Mutated jobs:");
  faults.expectNone();
  expect(tally.get("ok")).toBeGreaterThan(count / 10);
});
