import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { run } from "mlir-lab";
import { expect, test } from "vitest";
import { hasUsualInputs, runs, seed } from "../support/extent.js";
import { runNative } from "../support/native.js";
import { Tally } from "../support/tally.js";
import { choiceLists, randomJob } from "./generators.js";

const oracle = fileURLToPath(new URL("native_rewrite.py", import.meta.url));

/** What upstream asserts, or leaves undefined. A release build sometimes gets away with it. */
const undefinedBehaviour = {
  "a wrong number of replacements": /cannot replace .* which has \d+ results?, with/,
  "a use of something erased": /already replaced or erased|still used by|with its own result/,
  "a result that does not exist": /cannot take result/,
  "type inference from missing operands": /cannot infer the result types/,
  "folding an invalid op":
    /leaves invalid IR: 'arith\.\w+' op (requires the same type|expected 2 operands)|ends up using its own/,
  "simplifying a block with no terminator": /leaves invalid IR: block with no terminator/,
};

/** Its folder can crash natively. Here that does not run, and the op may be erased as dead. */
const createsArithWithoutOperands = ({ patterns }) =>
  /pdl\.rewrite[^@]*pdl\.operation "arith\.(addi|subi|muli|xori)" ->/.test(patterns);

test("results equal native MLIR's wherever that succeeds with valid IR", async () => {
  const jobs = fc.sample(choiceLists, { seed, numRuns: runs(600, 6000) }).map(randomJob);
  const expected = JSON.parse(runNative("python", [oracle], JSON.stringify(jobs)).stdout);
  const tally = new Tally();

  for (const [index, job] of jobs.entries()) {
    const result = await run({
      ...job,
      options: { ...job.options, trace: true, maxRewrites: 500 },
    });
    const input = `${job.ir}\n${job.patterns}\n${JSON.stringify(result.diagnostics)}`;
    const error = result.diagnostics.find(({ severity }) => severity === "error");
    const said = `${error?.message}\n${error?.notes[0]?.message}`;
    const [undefinedKind] =
      Object.entries(undefinedBehaviour).find(([, text]) => text.test(said)) ?? [];
    expect(result.status, input).not.toBe("crashed");

    if (expected[index] === null && result.status === "ok" && createsArithWithoutOperands(job)) {
      tally.count("failed natively, where an invalid op is dead in the end");
    } else if (expected[index] === null) {
      expect.soft(result.status, input).not.toBe("ok");
      tally.count("failed natively, and are reported here");
    } else if (undefinedKind) {
      tally.count(`refused here for ${undefinedKind}`);
    } else {
      expect.soft([result.status, result.output], input).toEqual(["ok", expected[index]]);
      const applied = result.steps?.some(({ kind }) => kind === "pattern");
      tally.count(applied ? "equal, with patterns applied" : "equal, with no pattern applied");
    }
  }
  tally.show("Generated jobs, against native MLIR:");
  expect(tally.get("equal, with patterns applied")).toBeGreaterThan(jobs.length / 10);
  const refused = tally.total("refused here");
  expect(refused).toBeLessThan(jobs.length / 20);
  if (hasUsualInputs) tally.expectAtLeast({ equal: 490, "equal, with patterns applied": 105 });
});
