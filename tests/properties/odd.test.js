import { expect, test } from "vitest";
import { runs, seed } from "../support/extent.js";
import { chunksOf, listFiles } from "../upstream/chunks.js";
import { offeredPasses, withOptions } from "../upstream/offered-passes.js";
import { sweep } from "./sweeps/sweep.js";

const passes = offeredPasses.map(withOptions);

const folders = [
  ...["Affine", "Arith", "Bufferization", "Builtin", "Complex", "ControlFlow", "Func", "LLVMIR"],
  ...["Linalg", "Math", "MemRef", "SCF", "Tensor", "UB"],
].map((name) => `Dialect/${name}`);

const aboutPasses =
  /canonicaliz|constant-fold|^(ops|roundtrip|cse|sccp|inlining|loop-inv|symbol-dce|control-flow|mem2reg|sroa|remove-dead)/;

const files = [...folders, "Transforms"]
  .flatMap((folder) => listFiles(folder, aboutPasses))
  .map((file) => {
    const own = passes.filter((pass) => file.includes(`/${pass.slice(0, 5)}`));
    return { chunks: chunksOf(file), passes: own.length > 0 ? own : ["sccp"] };
  });

const count = runs(2500, 10_000);

test("folders and passes neither crash nor hang on odd but valid IR, and their output parses", {
  timeout: 0,
}, async () => {
  const trial = new URL("odd-trial.js", import.meta.url);
  const { tally, seen, faults } = await sweep(trial, { seed, count, data: { files, passes } });
  tally.show(`Runs on odd programs around ${seen.size} kinds of op:`);
  faults.expectNone();
  expect(tally.get("ok")).toBeGreaterThan(count * 2);
  expect(seen.size).toBeGreaterThan(200);
});
