// Upstream's programs print what the native runner prints, as they are written and once lowered.

import { run } from "mlir-lab";
import { expect, test } from "vitest";
import { formatExecution } from "../../dist/cli/jobs/execution-report.js";
import { Tally } from "../support/tally.js";
import { printedNatively, upstreamRuns, withoutAddresses } from "./programs.js";

/** As they are written, these go out of bounds: to test a pass's checks, or by a wrong `in_bounds`. */
const undefinedAsWritten = /runtime-verification|transfer-read-3d/;
/** Its transform script makes it compute only a part of the product. */
const changedOnPurpose = /test-matmul-masked-vec/;

test("upstream's programs", { timeout: 600_000 }, async () => {
  const tally = new Tally();
  const differences = [];
  for (const one of upstreamRuns) {
    const { lowered, printed } = printedNatively(one);
    if (printed === undefined) tally.count(`not run natively: ${one.file}`);
    for (const [stage, ir] of printed === undefined
      ? []
      : [
          ["written", one.text],
          ["lowered", lowered],
        ]) {
      const { status, execution, diagnostics } = await run({ ir, exec: { entry: one.entry } });
      const isEqual =
        status === "ok" && withoutAddresses(formatExecution(execution, false)) === printed;
      const isExpected =
        stage === "written" &&
        (undefinedAsWritten.test(one.file) ? status === "error" : changedOnPurpose.test(one.file));
      tally.count(isEqual ? `equal as ${stage}` : `different as ${stage}: ${one.file}`);
      if (!isEqual && !isExpected)
        differences.push([one.file, one.entry, stage, diagnostics.at(-1)?.message]);
    }
  }
  tally.show("upstream's programs");
  expect(differences).toEqual([]);
  tally.expectAtLeast({ "equal as written": 130, "equal as lowered": 135 });
});
