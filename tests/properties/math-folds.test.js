// Folders of `math` call the C library: musl's here, the machine's own in native MLIR.

import fc from "fast-check";
import { checkRewrite, Module } from "mlir-lab";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { runs, seed } from "../support/extent.js";
import { runNative } from "../support/native.js";

/** Each function, with the range of its operands. */
const ranges = [
  ["acos asin atanh", -1, 1],
  ["acosh", 1, 10],
  ["log log10 log1p log2 powf sqrt", 0, 10],
  ["asinh atan atan2 cos cosh erf exp exp2 expm1 sin sinh tan tanh", -5, 5],
].flatMap(([names, least, most]) => names.split(" ").map((name) => ({ name, least, most })));

function callOf({ name, least, most }, type, fractions, index) {
  const [a, b] = fractions.map((part) => (least + (most - least) * part).toExponential(17));
  return `func.func @${name}_${type}_${index}() -> ${type} {
    %a = arith.constant ${a} : ${type}
    %b = arith.constant ${b} : ${type}
    %r = math.${name} ${["atan2", "powf"].includes(name) ? "%a, %b" : "%a"} : ${type}
    return %r : ${type}
  }`;
}

test("native MLIR's folds differ in their last bits at most, and are no counterexamples", async () => {
  const fraction = fc.noBias(fc.integer({ min: 1, max: 2 ** 30 - 1 })).map((n) => n / 2 ** 30);
  const samples = fc.sample(fc.tuple(fraction, fraction), { seed, numRuns: runs(200, 200) });
  const text = ranges
    .flatMap((range) =>
      ["f32", "f64"].flatMap((type) => samples.map((each, at) => callOf(range, type, each, at))),
    )
    .join("\n");
  const folded = runNative("mlir-opt", ["--canonicalize"], text).stdout;
  expect(folded).not.toContain("math.");

  const { ctx } = await testContext();
  const { functions } = checkRewrite(Module.parse(ctx, text), Module.parse(ctx, folded));
  const departures = functions.filter(({ verdict }) => verdict !== "agrees");
  console.log(`${departures.length} of ${functions.length} folds differ from native MLIR's`);
  expect(functions).toHaveLength(2 * ranges.length * samples.length);
  expect(departures.filter(({ message }) => !message.includes("last bits"))).toEqual([]);
});
