import { expect, test } from "vitest";
import { mlirLab, overheard } from "../../support/command.js";
import { holdsEngineReport } from "../../support/engine-reports/overhearing.js";
import { sweep } from "./sweep.js";

const trial = new URL("faulty-trial.js", import.meta.url);
const tell = () => {};
const headsOf = (faults) => String(faults).match(/^(FAULT: |\(\d+ so far).*/gm);

test("a sweep reports each kind of fault once, with its smallest input", async () => {
  const { faults, tally } = await sweep(trial, { seed: 0, count: 6, tell });
  expect(headsOf(faults)).toEqual([
    "FAULT: 2 is too small",
    "(3 so far; MLIR_LAB_SEED=2 MLIR_LAB_RUNS=1 repeats it)",
    "FAULT: Error: thrown",
    expect.stringContaining("SEED=3"),
    "FAULT: AddressSanitizer",
    expect.stringContaining("SEED=4"),
  ]);
  expect([...tally]).toEqual([
    ["error", 1],
    ["fine", 1],
  ]);
});

test("a sweep goes on after a hang", async () => {
  const { faults, tally } = await sweep(trial, { seed: 99, count: 3, patience: 5000, tell });
  expect(headsOf(faults)).toEqual(["FAULT: it hangs", expect.stringContaining("SEED=100")]);
  expect(tally.get("fine")).toBe(2);
});

test("what the engine of a command writes is heard, also where the command keeps it back", async () => {
  const pipeline = "--pass-pipeline=builtin.module(canonicalize{max-iterations=AddressSanitizer})";
  const args = ["run", "-", "--json", pipeline];
  const ends = [await mlirLab(args), await mlirLab(args, { nodeFlags: overheard })];
  expect(ends.map(({ stderr }) => holdsEngineReport(stderr))).toEqual([false, true]);
});
