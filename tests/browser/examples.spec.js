import { readdirSync } from "node:fs";
import { expect, test } from "./support/playground.js";

/** What each example must end with, by reasoning: text in the output, and text that is gone. */
const expected = {
  "fold-in-javascript": ["value = 8 : i32", "myint.add"],
  "power-of-two": [/constant 5 : i32.*arith.shli.*arith.muli/, "constant 32"],
  "single-use": [/math.fma %arg0, %arg1, %arg2.*arith.mulf.*arith.addf/],
  "javascript-pattern": [/arith.minsi %arg0.*return %0,/],
  "whole-compiler": [/llvm.func @blend/, /pixel|linalg|unrealized/],
  "own-meaning": [/list.reverse %arg0.*list.sort/],
  "run-matmul": ["linalg.matmul"],
  "out-of-bounds": ["memref.load"],
  "first-pattern": ["arith.addf %arg0, %arg1", "arith.negf"],
  "pdl-by-hand": [/arith.shli %arg0, %c1_i32.*arith.addi %arg0, %arg1/],
  benefits: ["math.fma", "arith.subf"],
  "ods-includes": ["math.absf %arg0", "arith.negf"],
  "why-not": [/arith.shli.*arith.muli.*arith.muli/],
  endless: ["arith.addi"],
  "wrong-rewrite": ["arith.shrsi"],
  passes: [/constant 9 : i32.*arith.addi %0, %0/, "@square"],
  "ods-dialect": [/tile.stack %arg0 over %arg1 opaque.*return %0, %0/, "tile.mirror"],
  "drr-rules": [/list.sort %arg0.*return %0, %arg1/, "list.reverse"],
  "ods-hooks": ["clock.hour 7", "@sleep"],
  "own-dialect": ['"image.blur"(%arg0)'],
  lowering: [/mulf.*mulf.*addf.*math.sqrt/, "geometry"],
  "no-effects": [/signal.noise.*return %1, %1/, "%2"],
  hoisting: [/crypto.hash.*scf.for/],
  "partial-conversion": [/arith.mulf %arg0, %arg0.*arith.mulf.*math.sqrt/, "shade"],
  "failed-conversion": ["wave.power", "wave.mix"],
  "type-conversion": [/arith.addi.*unrealized_conversion_cast.*money.print/, "money.add"],
  "tensors-to-llvm": [/llvm.func @add.*llvm.cond_br.*llvm.fadd/, /linalg|scf|unrealized/],
  "affine-tiling": [/0 to 64 step 16.*0 to 64 step 16.*affine.for.*affine.for/],
  "transform-script": [
    /scf.for.*vector.transfer_read.*arith.addf .* vector<8xf32>/,
    "linalg.add ins",
  ],
  "build-function": ["module"],
  "build-loop": [/scf.for.*arith.muli.*scf.yield/, "ipowi"],
  "move-regions": [/arith.addi.*arith.select/, "scf.if"],
  "value-builders": [/mulf.*addf.*mulf.*addf/, "math.exp"],
  "struct-size": ["return %c12_i64, %c7_i64"],
  "struct-to-scalars": ["llvm.return %arg0", "llvm.alloca"],
};

const statuses = {
  endless: "Not at rest after 20 steps",
  "wrong-rewrite": "The rewrite is wrong",
  "own-meaning": "The rewrite is wrong",
  "failed-conversion": /^Failed/,
};

/** What the examples that open in Run must show there, and in which part. */
const runs = {
  // 255 less the smaller of each pixel and 120.
  "whole-compiler": ["Returned", /255, 205, 155.*135, 135, 135/],
  // The second matrix exchanges the columns.
  "run-matmul": ["Returned", /2.0, 1.0.*4.0, 3.0/],
  "out-of-bounds": ["Problems", "index 3 is out of bounds"],
};

test("every example runs, and does what it says", async ({ playground, page }) => {
  const folders = readdirSync(new URL("../../web/playground/examples", import.meta.url));
  expect(folders.filter((name) => !name.includes(".")).sort()).toEqual(
    Object.keys(expected).sort(),
  );

  await playground.open();
  for (const [id, [present, absent]] of Object.entries(expected)) {
    await test.step(id, async () => {
      await playground.button("Examples").click();
      await page.locator(`[data-example="${id}"] button`).click();
      await playground.settle();
      if (id in runs) await expect(playground.region(runs[id][0])).toContainText(runs[id][1]);
      await playground.show("Result");
      await expect(playground.status).toHaveText(statuses[id] ?? /^Done/);
      // A counterexample has a region of its own.
      const hasProblem = id in statuses && statuses[id] !== "The rewrite is wrong";
      await expect(playground.problems).toHaveCount(hasProblem ? 1 : 0);
      await expect(playground.output).toContainText(present);
      if (absent) await expect(playground.output).not.toContainText(absent);
      if (id === "build-function") await expect(playground.console).toContainText("linalg.matmul");
    });
  }
});
