import { describe, expect, test } from "vitest";
import { readPasses } from "../../scripts/ops/pass-records.ts";
import { runs, seed } from "../support/extent.js";
import { chunksOf, listFiles, readUpstream } from "../upstream/chunks.js";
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

describe("in the full engine", () => {
  const added = readPasses().filter(({ engine }) => engine === "full");
  const anchorOf = ({ anchor }) => (anchor && !anchor.endsWith("ModuleOp") ? "func.func" : "");
  const nested = (pass) => (anchorOf(pass) ? `${anchorOf(pass)}(${pass.name})` : pass.name);
  const lowerings = added.filter(({ name }) => !/^(print|view)-/.test(name));

  const runOn = (file) => {
    const words = new Set(
      readUpstream(file)
        .match(/RUN:.*/g)
        ?.join(" ")
        .match(/[a-z][\w-]*/g),
    );
    return lowerings.filter(({ name }) => words.has(name)).map(nested);
  };
  const conversions = listFiles("Conversion", /./);
  const files = [...folders, "Dialect/Index", "Dialect/Vector", ...conversions]
    .flatMap((folder) => listFiles(folder, /\.mlir$/))
    .map((file) => ({ file, passes: runOn(file) }))
    .filter(({ passes }) => passes.length > 0)
    .map(({ file, passes }) => ({
      // To the driver, a pattern of PDL is code like any other, and its dead ops are erased.
      chunks: chunksOf(file).filter((chunk) => !chunk.includes("pdl.pattern")),
      passes,
    }));

  test("a lowering that fails on odd IR is named, and the IR from before it is kept", {
    timeout: 0,
  }, async () => {
    const trial = new URL("odd-trial.js", import.meta.url);
    const count = runs(1000, 10_000);
    const data = { files, passes: lowerings.map(nested), engine: "full" };
    const { tally, seen, faults } = await sweep(trial, { seed, count, data });
    tally.show(`Lowerings of odd programs around ${seen.size} kinds of op:`);
    faults.expectNone();
    expect(tally.get("ok")).toBeGreaterThan(count * 2);
  });
});
