// Upstream's programs print what the native runner prints, as they are written and once lowered.

import { join } from "node:path";
import { run } from "mlir-lab";
import { expect, test } from "vitest";
import { formatExecution } from "../../dist/cli/jobs/execution-report.js";
import { runNative, upstreamTests } from "../support/native.js";
import { Tally } from "../support/tally.js";
import { printedNatively, upstreamRuns, withoutAddresses } from "./programs.js";

/** As they are written, these go out of bounds: to test a pass's checks, or by a wrong `in_bounds`. */
const undefinedAsWritten = /runtime-verification|transfer-read-3d/;
/** Its transform script makes it compute only a part of the product. */
const changedOnPurpose = /test-matmul-masked-vec/;

/** For those that need a test pass, a flag of LLVM or `lli`, or that abort. */
async function judgeByCheckLines({ file, text, entry }) {
  const { execution } = await run({ ir: text, exec: { entry } });
  const { ok } = runNative(
    "../libexec/llvm/FileCheck",
    [join(upstreamTests, file)],
    execution?.printed ?? "",
  );
  return `no native output, and ${ok ? "passes" : "fails"} its CHECK lines: ${file}`;
}

test("upstream's programs", { timeout: 600_000 }, async () => {
  const tally = new Tally();
  const differences = [];
  for (const one of upstreamRuns) {
    const { lowered, printed } = printedNatively(one);
    if (printed === undefined) tally.count(await judgeByCheckLines(one));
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
