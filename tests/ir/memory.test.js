import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { applyPatternsGreedily, Context, Module, PDLModule, RewritePatternSet } from "mlir-lab";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { isLong } from "../support/extent.js";
import { addition, onAddition } from "../support/rewriting.js";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");
const mebibyte = 2 ** 20;
const keepX = onAddition("replace %root with (%x : !pdl.value)");

/** What is still held after all cycles, beyond what was held after the first tenth. */
async function growthOver(cycle, measure, cycles = 10_000) {
  const settled = async () => {
    collectGarbage();
    // Memories are freed after the collection, off the main thread.
    await new Promise((resolve) => setTimeout(resolve, 200));
    collectGarbage();
    return measure();
  };
  for (let done = 0; done < cycles / 10; done++) await cycle();
  const before = await settled();
  for (let done = cycles / 10; done < cycles; done++) await cycle();
  return Object.fromEntries(
    Object.entries(await settled()).map(([name, bytes]) => [name, bytes - before[name]]),
  );
}

function touchAll(module) {
  module.operation.walk((op) => [op.operands, op.results, op.regions, op.block, op.location]);
}

const contexts = isLong ? 10_000 : 1000;

test("contexts that are created, rewrite and are disposed of leave memory flat", async () => {
  const growth = await growthOver(
    async () => {
      using ctx = await Context.create();
      const module = Module.parse(ctx, addition);
      using patterns = new RewritePatternSet(ctx)
        .add("arith.addi", (op, rewriter) => {
          rewriter.replaceOp(op, op.operands[0]);
          return true;
        })
        .freeze();
      expect(applyPatternsGreedily(module, patterns).converged).toBe(true);
    },
    process.memoryUsage,
    contexts,
  );
  // One context that stayed alive would hold more than 8 MiB.
  expect(growth.external).toBeLessThan(8 * mebibyte);
  expect(growth.heapUsed).toBeLessThan(4 * mebibyte);
});

test.each([
  [
    "parsing and erasing",
    (ctx) => {
      using module = Module.parse(ctx, addition);
      touchAll(module);
      module.body.operations[0].erase();
    },
  ],
  [
    "parsing, freezing, rewriting and disposing",
    (ctx) => {
      using module = Module.parse(ctx, addition);
      using pdl = PDLModule.parse(ctx, keepX);
      using patterns = pdl.freeze();
      touchAll(module);
      applyPatternsGreedily(module, patterns, { trace: true });
    },
  ],
])("10,000 cycles of %s in one context leave memory flat", async (_, cycle) => {
  const { ctx } = await testContext();
  const growth = await growthOver(
    () => cycle(ctx),
    () => ({ engine: ctx.memorySize, heap: process.memoryUsage().heapUsed }),
  );
  expect(growth.engine).toBe(0);
  expect(growth.heap).toBeLessThan(mebibyte);
});
