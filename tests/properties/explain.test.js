import fc from "fast-check";
import {
  BlockArgument,
  Context,
  explain,
  IntegerAttr,
  Module,
  PDLModule,
  walkAndApplyPatterns,
} from "mlir-lab";
import { expect, test } from "vitest";
import { runs, seed } from "../support/extent.js";
import { Choices, choiceLists, randomIR, randomProbes } from "./generators.js";

function small(thing) {
  if (Array.isArray(thing)) return thing.length < 2;
  return thing instanceof IntegerAttr ? thing.value < 1n : thing instanceof BlockArgument;
}

test("explain says that a pattern matches exactly when upstream's matcher does", async () => {
  using ctx = await Context.create({ allowUnregisteredDialects: true });
  ctx.attachDiagnosticHandler(() => {});
  const verdicts = { true: 0, false: 0 };

  const property = fc.property(choiceLists, (numbers) => {
    const choose = new Choices(numbers);
    using module = Module.parse(ctx, randomIR(choose));
    using pdl = PDLModule.parse(ctx, randomProbes(choose));
    pdl.registerConstraintFunction("small", small);
    pdl.registerConstraintFunction("firstOperand", (op) => op.operands[0] ?? false);

    // Each probe is reached through upstream's bytecode, and declines, so that all are tried.
    const matchedByUpstream = new Set();
    pdl.patterns.forEach(({ name }, index) => {
      pdl.registerRewriteFunction(`probe${index}`, (_rewriter, root) => {
        matchedByUpstream.add(`${name} on line ${root.location.place.line}`);
        return false;
      });
    });
    using patterns = pdl.freeze();
    walkAndApplyPatterns(module, patterns);

    const attempts = explain(module, patterns);
    const explained = attempts.filter(({ matched }) => matched);
    expect(
      new Set(explained.map(({ pattern, op }) => `${pattern} on line ${op.line}`)),
      `${module}${pdl}`,
    ).toEqual(matchedByUpstream);
    for (const { matched, reason, patternSpan, irSpan } of attempts) {
      verdicts[matched]++;
      expect(reason).toMatch(matched ? /matches/ : /the pattern (also )?asks|said no/);
      expect([patternSpan.file, irSpan.file]).toEqual(["<patterns>", "<input>"]);
    }
  });
  fc.assert(property, { seed, numRuns: runs(1000, 10_000), endOnFailure: true });
  expect(verdicts.true).toBeGreaterThan(runs(1000, 10_000) / 10);
  expect(verdicts.false).toBeGreaterThan(runs(1000, 10_000));
});
