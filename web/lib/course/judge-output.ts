// Whether the IR that a submission gave satisfies a test. Nothing here runs the submission.

import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { describeArguments, type RewriteCheck, shorten } from "../evaluation/verdicts.ts";
import { engineFor } from "../job/engine-choice.ts";
import type { Job, JobResult } from "../job/job.ts";
import { type DiffLine, diffIR } from "./feedback.ts";
import { type Lesson, noPasses } from "./lesson.ts";
import type { LessonTest } from "./lesson-tests.ts";
import { isODSFile, namesOf, scriptFileNames } from "./work-files.ts";

export type RunJob = (job: Job) => Promise<JobResult>;

export interface Failure {
  message: string;
  diff?: DiffLine[];
  found?: string;
  diagnostics?: Diagnostic[];
  /** The lines of the output that patterns should have rewritten. */
  leftOver?: string[];
}

/** What it takes to read a lesson's IR, beside the IR. */
export type Reader = Pick<Job, "dialects" | "script" | "fileNames">;

/**
 * The ops of IRDL are generic, and are read without their dialect. Those of ODS need its files, which
 * are only data. Their hooks come along if they are the lesson's own, and never if a student's.
 */
export function readerOf({ edit, starter }: Lesson, { dialects, script, fileNames }: Job): Reader {
  if (!namesOf(starter).some(isODSFile)) return {};
  const isStudents = scriptFileNames.some((name) => edit.includes(name));
  return { dialects, fileNames, ...(!isStudents && { script }) };
}

function reading(reader: Reader, ir: string, against?: string): Job {
  return {
    ...reader,
    ir,
    pipeline: noPasses,
    options: { allowUnregisteredDialects: true, pipelineOnly: true },
    check: against !== undefined && { against },
    fileNames: { ...reader.fileNames, ir: "<result>" },
  };
}

/**
 * To tell whether two modules are identical, nothing has to run. The full engine could add a
 * counterexample, but a lesson that works offline without it must not come to need it for that.
 */
function withPlainEngine(job: Job, against: string): Job {
  const engine = engineFor({ ...job, ir: `${job.ir}\n${against}`, check: false }, () => undefined);
  return { ...job, options: { ...job.options, engine } };
}

function describeCounterexample(check: RewriteCheck, isInput: boolean): string | undefined {
  const { name, message, counterexample } = check.functions.find((f) => f.counterexample) ?? {};
  if (!counterexample) return undefined;
  if (isInput) return `your rewrite changes what @${name} computes: ${message}`;
  const { before, after, difference, fault } = counterexample;
  const subject = `${describeArguments(counterexample)}@${name}`;
  if (fault) return `${subject} has undefined behaviour: ${fault.message}`;
  if (difference && difference.in !== "result") {
    const part = {
      argument: `leave in %${difference.name}`,
      global: `leave in @${difference.name}`,
      printed: `print on line ${difference.index + 1}`,
      end: "end with",
    }[difference.in];
    return `${subject} should ${part} ${difference.before}, and not ${difference.after}`;
  }
  const yours = after === "undefined" ? "has undefined behaviour" : `gives ${shorten(after)}`;
  return `${subject} should give ${shorten(before)}, yours ${yours}`;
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
  reader: Reader,
  runTrusted: RunJob,
): Promise<Failure | undefined> {
  const { reference } = test;
  const against = reference && (reference.ir ?? test.input);
  const job = reading(reader, output, against);
  const mayDoWithout = reference?.relation === "identical" && reader.script === undefined;
  const read = await runTrusted(mayDoWithout ? withPlainEngine(job, against ?? "") : job);
  const { check } = read;
  if (reference ? !check : read.status !== "ok") return unreadable(test, read);
  if (!check || against === undefined) return checkCounts(test, read.output);

  const isInput = reference?.ir === undefined;
  const counterexample = describeCounterexample(check, isInput);
  if (reference?.relation === "identical" && !check.identical) {
    const diff = diffIR((await runTrusted(reading(reader, against))).output, read.output);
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
