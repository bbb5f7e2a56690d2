import { expect, test } from "vitest";
import { runs, seed } from "../support/extent.js";
import { members } from "./api-calls.js";
import { sweep } from "./sweeps/sweep.js";

const count = runs(200, 2000);

test("random sequences of calls, valid and not, never end the engine or reach what is gone", {
  timeout: 0,
}, async () => {
  const trial = new URL("api-trial.js", import.meta.url);
  const { tally, seen, faults } = await sweep(trial, { seed, count });
  tally.show("Between the calls:");
  faults.expectNone();
  const reached = members.filter(({ name }) => seen.has(name));
  console.log(`${reached.length} of ${members.length} members also succeeded at least once`);
  expect(reached.length).toBeGreaterThan(0.85 * members.length);
  const kinds = ["greedily", "top-down", "in a walk", "explained", "a clone in a step", "passes"];
  tally.expectAtLeast(Object.fromEntries(kinds.map((kind) => [kind, count / 20])));
});
