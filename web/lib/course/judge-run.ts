// Whether a test's call has given and printed what it should.

import { diffIR } from "./feedback.ts";
import type { Failure } from "./judge-output.ts";
import type { TestRun } from "./test-runs.ts";
import type { ClaimedResult } from "./untrusted-result.ts";

const withoutSpaces = (text: string) => text.replace(/\s/g, "");
const quoted = (line: string | undefined) => (line === undefined ? "nothing" : `'${line}'`);

/** A directive cannot hold the spaces around a line, nor say whether the last one ends. */
function linesOf(printed: string): string[] {
  const lines = printed.replace(/\n$/, "").split("\n");
  return printed === "" ? [] : lines.map((line) => line.trim());
}

export function judgeRun(run: TestRun, { execution }: ClaimedResult): Failure | undefined {
  const call = `@${run.entry}(${run.arguments.join(", ")})`;
  const results = execution.results.join(", ");
  if (run.gives !== undefined && withoutSpaces(run.gives) !== withoutSpaces(results)) {
    return { message: `${call} should give ${run.gives}, yours gives ${results || "nothing"}` };
  }
  if (!run.prints) return undefined;
  const [wanted, printed] = [run.prints, linesOf(execution.printed)];
  const longer = wanted.length > printed.length ? wanted : printed;
  const at = longer.findIndex((_, index) => wanted[index] !== printed[index]);
  if (at < 0) return undefined;
  const where = longer.length > 1 ? ` on line ${at + 1}` : "";
  return {
    message: `${call} should print ${quoted(wanted[at])}${where}, yours prints ${quoted(printed[at])}`,
    ...(where && { diff: diffIR(wanted.join("\n"), printed.join("\n")) }),
  };
}
