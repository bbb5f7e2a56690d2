// A pass is of one answer, on one set of tests.

import type { Lesson, WorkFiles } from "mlir-lab/course";
import type { Entry } from "./progress.ts";

/** FNV-1a. It only has to notice a change: a student's own browser is no proof of anything. */
function fingerprint(value: unknown): string {
  const bytes = new TextEncoder().encode(JSON.stringify(value));
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(16);
}

const fingerprints = new WeakMap<Lesson, string>();

/** Of all that decides a verdict. The text, the hints and the tests' names may change freely. */
export function fingerprintOfTests(lesson: Lesson): string {
  const known = fingerprints.get(lesson);
  if (known) return known;
  const { tests, starter, edit, options, pipeline } = lesson;
  const given = Object.entries(starter).filter(
    ([name]) => name !== "input.mlir" && !edit.some((file) => file === name),
  );
  const demands = tests.map(({ input, error, reference, counts, appended, run }) => [
    input,
    error,
    reference?.relation,
    reference?.ir?.trim(),
    counts.map(({ text, times }) => [text, times]),
    // Passes that are stored must keep their fingerprints.
    ...(appended || run ? [appended, run] : []),
  ]);
  const made = fingerprint([demands, given, edit, options, pipeline]);
  fingerprints.set(lesson, made);
  return made;
}

export const fingerprintOfAnswer = (files: WorkFiles) => fingerprint(Object.values(files));

export const noPass = { passed: false, passedTests: undefined, passedAnswer: undefined };

/** "outdated" is a pass of tests that have changed since. */
export function standingOf(lesson: Lesson, entry: Entry): "passed" | "outdated" | "open" {
  if (!entry.passed) return "open";
  const current = fingerprintOfTests(lesson);
  return (entry.passedTests ?? current) === current ? "passed" : "outdated";
}

/** What a check's verdict changes. An experiment that fails does not take back an earlier pass. */
export function changeOfVerdict(
  lesson: Lesson,
  entry: Entry,
  files: WorkFiles,
  passed: boolean,
): Partial<Entry> {
  const passedAnswer = fingerprintOfAnswer(files);
  if (passed) return { passed, passedTests: fingerprintOfTests(lesson), passedAnswer };
  const isExperiment = (entry.passedAnswer ?? passedAnswer) !== passedAnswer;
  return isExperiment && standingOf(lesson, entry) === "passed" ? {} : noPass;
}
