import { expectType } from "../diagnostics/errors.ts";
import type { SubmissionResult, TestResult } from "./feedback.ts";
import { type Failure, judgeOutput, type Reader, type RunJob, readerOf } from "./judge-output.ts";
import { judgeRun } from "./judge-run.ts";
import { type Lesson, type LessonJob, lessonJob, type WorkFiles } from "./lesson.ts";
import type { LessonTest } from "./lesson-tests.ts";
import { findReasons } from "./reasons.ts";
import { type ClaimedResult, longestOutput, readClaimedResult } from "./untrusted-result.ts";

export type { RunJob };

export interface JobRunners {
  /** Runs the submission. Its jobs hold a test's input, and nothing of what is expected. */
  run: RunJob;
  /** Compares results with what is expected. No submission may ever have run in its thread. */
  runTrusted: RunJob;
}

const mostReasons = 3;

const messageOfStatus = new Map([
  ["timeout", "your code did not finish in time"],
  ["not-converged", "the rewriting never comes to rest"],
  ["crashed", "mlir-lab crashed, which is a bug of its own"],
]);

function failureOfStatus({ status, diagnostics, output }: ClaimedResult): Failure | undefined {
  if (status === "ok") {
    return output.length > longestOutput ? { message: "the result is too long" } : undefined;
  }
  const firstLine = diagnostics[0]?.message.split("\n")[0] ?? "the job gave no result";
  return { message: messageOfStatus.get(status) ?? firstLine };
}

function judgeRejection(job: LessonJob, text: string, result: ClaimedResult): Failure | undefined {
  if (result.status === "ok") return { message: "this input is wrong, and should be rejected" };
  const errors = result.diagnostics.filter(
    ({ severity, file }) => severity === "error" && file === job.fileNames?.ir,
  );
  if (result.status !== "error" || errors.length === 0) return failureOfStatus(result);
  if (errors.some(({ message }) => message.includes(text))) return undefined;
  return { message: `this input should be rejected with an error about '${text}'` };
}

function resultOf(test: LessonTest, job: LessonJob, output: string, failure?: Failure): TestResult {
  const special = test.specialHints?.find(({ text }) => failure?.message.includes(text));
  const hint = special?.hint ?? test.hint;
  return {
    name: test.name,
    passed: !failure,
    message: failure?.message ?? "",
    input: job.ir,
    output,
    diff: failure?.diff ?? [],
    ...(failure?.found && { found: failure.found }),
    reasons: [],
    diagnostics: failure?.diagnostics ?? [],
    ...(failure && hint && { hint }),
  };
}

async function judgeResult(
  test: LessonTest,
  claimed: ClaimedResult,
  reader: Reader,
  runTrusted: RunJob,
): Promise<Failure | undefined> {
  return (
    failureOfStatus(claimed) ??
    (await judgeOutput(test, claimed.output, reader, runTrusted)) ??
    (test.run && judgeRun(test.run, claimed))
  );
}

/** IR that is not what it should be often cannot be run either, and that would hide the cause. */
async function withoutFailedRun(
  test: LessonTest,
  job: LessonJob,
  claimed: ClaimedResult,
  reader: Reader,
  { run, runTrusted }: JobRunners,
): Promise<ClaimedResult> {
  if (!test.run || claimed.status !== "error") return claimed;
  const rewritten = readClaimedResult(await run(job));
  const isWrong =
    rewritten.status === "ok" && (await judgeOutput(test, rewritten.output, reader, runTrusted));
  return isWrong ? rewritten : claimed;
}

async function runTest(
  lesson: Lesson,
  test: LessonTest,
  job: LessonJob,
  first: ClaimedResult,
  runners: JobRunners,
) {
  const reader = readerOf(lesson, job);
  const claimed = await withoutFailedRun(test, job, first, reader, runners);
  const failure =
    test.error === undefined
      ? await judgeResult(test, claimed, reader, runners.runTrusted)
      : judgeRejection(job, test.error, claimed);
  const result = resultOf(test, job, claimed.output, failure);
  if (!failure) return result;
  result.diagnostics.push(...claimed.diagnostics);
  const hasPatterns = job.patterns !== undefined || job.script !== undefined;
  if (hasPatterns && claimed.status === "ok" && test.error === undefined && !test.hidesReasons) {
    const reasons = await findReasons(job, claimed.output, failure.leftOver ?? [], runners.run);
    result.reasons = reasons.slice(0, mostReasons);
  }
  return result;
}

function jobOfTest({ input, appended }: LessonTest, own: LessonJob): LessonJob {
  if (appended) return { ...own, ir: `${own.ir}\n${appended}` };
  return input ? { ...own, ir: input, fileNames: { ...own.fileNames, ir: "test.mlir" } } : own;
}

/** The call is the submission's to make, as it may need its hooks, and must keep to its limits. */
function withRun(job: LessonJob, { run }: LessonTest): LessonJob {
  return run ? { ...job, exec: { entry: run.entry, arguments: run.arguments } } : job;
}

/**
 * Runs a lesson's tests, one job after the other, on the files of `submission` that the lesson lets
 * a student edit. Whatever is wrong with them comes back as a failed test.
 */
export async function checkSubmission(
  lesson: Lesson,
  submission: WorkFiles,
  runners: JobRunners,
): Promise<SubmissionResult> {
  expectType(runners?.run, "function", "runners.run");
  expectType(runners.runTrusted, "function", "runners.runTrusted");
  const handedIn = lesson.edit.map((name) => [name, submission[name] ?? ""]);
  const { exec: _, ...own } = lessonJob(lesson, Object.fromEntries(handedIn));
  const tests: TestResult[] = [];
  let hasTimedOut = false;
  for (const test of lesson.tests) {
    const job = jobOfTest(test, own);
    if (hasTimedOut) {
      tests.push(resultOf(test, job, "", { message: "not run, as time ran out before" }));
      continue;
    }
    const claimed = readClaimedResult(await runners.run(withRun(job, test)));
    hasTimedOut = claimed.status === "timeout";
    tests.push(await runTest(lesson, test, job, claimed, runners));
  }
  return { passed: tests.every(({ passed }) => passed), tests };
}
