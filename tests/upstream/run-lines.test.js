import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { isLong, runs, seed } from "../support/extent.js";
import { upstreamTests } from "../support/native.js";
import { Tally } from "../support/tally.js";
import { compareRunLine, runLinesIn } from "./run-lines.js";

const all = runLinesIn([
  ...["Affine", "Bufferization", "Linalg", "SCF", "Transform", "Vector"].map((n) => `Dialect/${n}`),
  ...readdirSync(join(upstreamTests, "Conversion"))
    .filter((name) => name.endsWith("ToLLVM"))
    .map((name) => `Conversion/${name}`),
]);

const count = Math.min(runs(250, all.length), all.length);
const [sample] = fc.sample(fc.subarray(all, { minLength: count, maxLength: count }), {
  seed,
  numRuns: 1,
});

/** docs/opt.md lists these. */
const knownDifferences = new Map([
  ["Dialect/Linalg/transform-op-pack.mlir, RUN 1", "a wrong permutation is refused earlier"],
]);

/** An order in their output follows addresses in memory, so they may be equal or not. */
const unsteady = ["Dialect/Affine/loop-fusion.mlir, RUN 1"];

const tally = new Tally();
const chunks = { compared: 0, dropped: 0 };

test.each(sample.map((line) => [line.title, line]))("%s", async (title, line) => {
  const { skipped, difference, chunks: compared = 0, dropped = 0 } = await compareRunLine(line);
  chunks.compared += compared;
  chunks.dropped += dropped;
  const reason = knownDifferences.get(title);
  if (skipped) tally.count(`not compared: ${skipped}`);
  else tally.count(difference ? `different: ${reason ?? title}` : "equal");
  if (reason) expect(difference, "this is listed as a difference").toBeDefined();
  else if (unsteady.includes(title))
    expect(difference ?? "equal").toMatch(/^equal|^standard output lacks '.*%alloc/);
  else expect(difference).toBeUndefined();
});

afterAll(() => {
  tally.show(
    `Of ${sample.length} RUN lines, with ${chunks.compared} chunks compared and ${chunks.dropped} dropped for their dialects:`,
  );
  tally.expectAtLeast({ equal: Math.floor(sample.length / 3) });
  const share = tally.total("equal") / (tally.total("equal") + tally.total("different"));
  if (isLong) expect(share).toBeGreaterThanOrEqual(0.98);
});
