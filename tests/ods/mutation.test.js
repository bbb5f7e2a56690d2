import { expect, test } from "vitest";
import { sweep } from "../properties/sweeps/sweep.js";
import { runs, seed } from "../support/extent.js";

const count = runs(200, 5000);

test("mutated .td files and formats never crash or hang, and each error has a place", {
  timeout: 0,
}, async () => {
  const { tally, faults } = await sweep(new URL("mutation-trial.js", import.meta.url), {
    seed,
    count,
  });
  tally.show("Mutated .td files:");
  faults.expectNone();
  expect(tally.get("ok")).toBeGreaterThan(count / 20);
});
