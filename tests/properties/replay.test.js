import fc from "fast-check";
import { Context, Module, run, TraceReplay } from "mlir-lab";
import { expect, test } from "vitest";
import { runs, seed } from "../support/extent.js";
import { chunksOf } from "../upstream/chunks.js";
import { choiceLists, randomJob } from "./generators.js";

async function expectReplayGivesOutput(job) {
  const result = await run({ ...job, options: { ...job.options, trace: true, maxRewrites: 100 } });
  if (!result.steps) return [];
  // Through JSON, as a trace is plain data.
  const replay = new TraceReplay(JSON.parse(JSON.stringify(result)));
  using ctx = await Context.create({ allowUnregisteredDialects: true });
  const print = (text) => Module.parse(ctx, text).toString();
  expect(print(replay.irAt(result.steps.length)), JSON.stringify(job)).toBe(result.output);
  expect(print(replay.irAt(0))).toBe(print(job.ir));
  return result.steps.map(({ kind }) => kind);
}

test("replaying the trace of generated patterns and passes gives the output", async () => {
  const kinds = new Set();
  const pipelines = fc.constantFrom(undefined, "builtin.module(func.func(canonicalize,cse),sccp)");
  const property = fc.asyncProperty(choiceLists, pipelines, async (numbers, pipeline) => {
    for (const kind of await expectReplayGivesOutput({ ...randomJob(numbers), pipeline }))
      kinds.add(kind);
  });
  await fc.assert(property, { seed, numRuns: runs(300, 3000), endOnFailure: true });
  expect([...kinds].sort()).toEqual(["constant", "dce", "fold", "pass", "pattern", "region"]);
});

test.each([
  ["Dialect/SCF/canonicalize.mlir", "canonicalize"],
  ["Dialect/Linalg/canonicalize.mlir", "canonicalize"],
  ["Dialect/ControlFlow/canonicalize.mlir", "canonicalize"],
  ["Dialect/LLVMIR/inlining.mlir", "inline"],
])("replaying the folds and then %s gives the output", async (file, pass) => {
  let steps = 0;
  for (const ir of chunksOf(file).filter((chunk) => !chunk.includes("distinct["))) {
    const options = { allowUnregisteredDialects: true };
    const job = { ir, patterns: "", pipeline: `builtin.module(${pass})`, options };
    steps += (await expectReplayGivesOutput(job)).length;
  }
  expect(steps).toBeGreaterThan(0);
});
