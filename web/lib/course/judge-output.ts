// Whether the IR that a submission gave satisfies a test. Nothing here runs the submission.

import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { describeArguments, type RewriteCheck } from "../evaluation/verdicts.ts";
import type { Job, JobResult } from "../job/job.ts";
import { type DiffLine, diffIR } from "./feedback.ts";
import { noPasses } from "./lesson.ts";
import type { LessonTest } from "./lesson-tests.ts";

export type RunJob = (job: Job) => Promise<JobResult>;

export interface Failure {
  message: string;
  diff?: DiffLine[];
  found?: string;
  diagnostics?: Diagnostic[];
  /** The lines of the output that patterns should have rewritten. */
  leftOver?: string[];
}

/** The dialects may be the submission's, so their ops are read without them. */
function reading(ir: string, against?: string): Job {
  return {
    ir,
    pipeline: noPasses,
    options: { allowUnregisteredDialects: true },
    check: against !== undefined && { against },
    fileNames: { ir: "<result>" },
  };
}

function describeCounterexample(check: RewriteCheck, isInput: boolean): string | undefined {
  const { name, message, counterexample } = check.functions.find((f) => f.counterexample) ?? {};
  if (!counterexample) return undefined;
  if (isInput) return `your rewrite changes what @${name} computes: ${message}`;
  const { before, after } = counterexample;
  const yours = after === "undefined" ? "has undefined behaviour" : `gives ${after}`;
  return `${describeArguments(counterexample)}@${name} should give ${before}, yours ${yours}`;
}

const mostLinesShown = 40;

function startOf(output: string): string {
  const lines = output.trimEnd().split("\n");
  const shown = lines.slice(0, mostLinesShown).map((line) => line.slice(0, 300));
  return [...shown, ...(lines.length > shown.length ? ["..."] : [])].join("\n");
}

function checkCounts({ counts }: LessonTest, output: string): Failure | undefined {
  for (const { text, times } of counts) {
    const count = output.split(text).length - 1;
    if (times === "some" ? count > 0 : count === times) continue;
    const [lines, found] = [output.split("\n"), startOf(output)];
    if (count === 0) {
      return { message: `the result should contain '${text}'`, found, leftOver: lines };
    }
    const message =
      times === 0
        ? `the result still contains '${text}'`
        : `the result should have ${times} of '${text}', and has ${count}`;
    const isTooMany = times !== "some" && count > times;
    const leftOver = isTooMany ? lines.filter((line) => line.includes(text)) : [];
    return { message, found, leftOver };
  }
  return undefined;
}

function unreadable(test: LessonTest, { diagnostics }: JobResult): Failure {
  if (!diagnostics.some(({ file }) => file === "<reference>")) {
    return { message: "the result cannot be read back as IR", diagnostics };
  }
  const offset = test.reference?.ir ? test.reference.line : test.line;
  const inTests = (diagnostic: Diagnostic): Diagnostic => ({
    ...diagnostic,
    file: "tests.mlir",
    line: diagnostic.line + offset,
    notes: diagnostic.notes.map(inTests),
  });
  return { message: "the lesson's own IR is invalid", diagnostics: diagnostics.map(inTests) };
}

export async function judgeOutput(
  test: LessonTest,
  output: string,
  runTrusted: RunJob,
): Promise<Failure | undefined> {
  const { reference } = test;
  const against = reference && (reference.ir ?? test.input);
  const read = await runTrusted(reading(output, against));
  const { check } = read;
  if (reference ? !check : read.status !== "ok") return unreadable(test, read);
  if (!check || against === undefined) return checkCounts(test, read.output);

  const isInput = reference?.ir === undefined;
  const counterexample = describeCounterexample(check, isInput);
  if (reference?.relation === "identical" && !check.identical) {
    const diff = diffIR((await runTrusted(reading(against))).output, read.output);
    const extra = diff.filter(({ kind }) => kind === "extra").map(({ text }) => text);
    const message = isInput ? "this input must not change" : "the result is not the expected IR";
    return {
      message: counterexample ?? message,
      diff,
      leftOver: isInput || counterexample ? [] : extra,
    };
  }
  if (counterexample)
    return { message: counterexample, ...(test.input && { found: startOf(read.output) }) };
  const miscount = checkCounts(test, read.output);
  return miscount ?? (check.verdict === "unknown" ? { message: check.summary } : undefined);
}
