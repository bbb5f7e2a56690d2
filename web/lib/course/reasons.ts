// Tells a student what their patterns did to a test's input, and why they left an op alone.

import type { RunJob } from "./judge-output.ts";
import type { LessonJob } from "./lesson.ts";
import { type ClaimedRewrite, readClaimedResult } from "./untrusted-result.ts";

const quoteLine = (ir: string, line: number) => `'${ir.split("\n", line)[line - 1]?.trim()}'`;

const matches = ({ pattern, benefit }: ClaimedRewrite["losers"][0], op: string) =>
  `pattern '${pattern}' (benefit ${benefit}) matches ${op}`;

function describeRewrites(input: string, rewrites: ClaimedRewrite[]): string[] {
  const newOps = new Set(rewrites.flatMap(({ created }) => created.map(({ id }) => id)));
  return rewrites.flatMap((rewrite) => {
    const { root, created, losers } = rewrite;
    const isInInput = !newOps.has(root.id) && input.split("\n")[root.line - 1] !== undefined;
    const op = isInInput ? quoteLine(input, root.line) : `a new '${root.name}'`;
    const names = [...new Set(created.map(({ name }) => `'${name}'`))].join(", ");
    return [
      ...losers.map((loser) => `${matches(loser, op)}, but another pattern won`),
      `${matches(rewrite, op)}, and rewrote it${names ? `, creating ${names}` : " with no new op"}`,
    ];
  });
}

/** `leftOver` has the lines of `output` that should not be there. */
export async function findReasons(
  job: LessonJob,
  output: string,
  leftOver: string[],
  run: RunJob,
): Promise<string[]> {
  const ownPatternsOnly = { ...job.options, tracePasses: false };
  const explainOn = async (ir: string) =>
    readClaimedResult(await run({ ...job, ir, explain: true, options: ownPatternsOnly })).attempts;
  const traced = await run({ ...job, options: { ...job.options, trace: true } });
  const { rewrites } = readClaimedResult(traced);
  const done = describeRewrites(job.ir, rewrites);
  if (leftOver.length === 0) return done;

  // What a pattern has matched or made is left over through a wrong replacement, and not a miss.
  const onInput = await explainOn(job.ir);
  const taken = new Set(rewrites.flatMap(({ lines }) => lines));
  const passedOver = new Set(
    onInput.filter(({ line }) => !taken.has(line)).map(({ name }) => name),
  );
  const lines = output.split("\n");
  const misses = (passedOver.size > 0 ? await explainOn(output) : [])
    .filter(({ matched, name }) => !matched && passedOver.has(name))
    .filter(({ line }) => leftOver.includes(lines[line - 1] ?? ""))
    .map(
      ({ pattern, line, reason }) =>
        `pattern '${pattern}' does not match ${quoteLine(output, line)}: ${reason}`,
    );
  if (misses.length + done.length > 0) return [...misses, ...done];

  const unused = onInput
    .filter(({ matched }) => matched)
    .map((attempt) => {
      const why = attempt.declined ? ` (${attempt.reason})` : "";
      return `${matches(attempt, quoteLine(job.ir, attempt.line))}, but was not applied${why}`;
    });
  // A script in a lesson on passes may have no patterns at all.
  const mayLackPatterns = job.patterns === undefined && job.pipeline !== undefined;
  return unused.length > 0 || mayLackPatterns ? unused : ["no pattern matches any op of the input"];
}
