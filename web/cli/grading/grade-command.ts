import { availableParallelism } from "node:os";
import { checkSubmission, type Lesson, type RunJob } from "../../lib/course/index.ts";
import { type JobResult, run } from "../../lib/index.ts";
import { expectWritable, writeFile } from "../files/files.ts";
import {
  choice,
  type Flags,
  sandboxLimits,
  UsageError,
  wholeNumber,
} from "../invocation/arguments.ts";
import { findLessons, readLessonFolder } from "../lessons/lesson-folders.ts";
import { type Limits, Sandbox } from "../sandbox/sandbox.ts";
import { type Grade, type Grades, gradeFormats, oneLine } from "./grade-reports.ts";
import { findSubmissions, type Submission } from "./submissions.ts";

/** Most of a class gives the same few results, and each needs comparing only once. */
function remembering(runJob: RunJob): RunJob {
  const results = new Map<string, Promise<JobResult>>();
  return (job) => {
    const key = JSON.stringify(job);
    const result = results.get(key) ?? runJob(job);
    results.set(key, result);
    return result;
  };
}

async function gradeOne(
  lesson: Lesson,
  handedIn: Submission,
  limits: Limits,
  runTrusted: RunJob,
): Promise<Grade> {
  const total = lesson.tests.length;
  const { path: submission, student } = handedIn;
  const origin = { submission, ...(student !== undefined && { student }) };
  if ("problem" in handedIn) {
    const message = handedIn.problem;
    return { ...origin, status: "unreadable", passed: 0, total, message, tests: [] };
  }
  const { files } = handedIn;
  const sandbox = new Sandbox(limits);
  try {
    const { tests } = await checkSubmission(lesson, files, { run: sandbox.run, runTrusted });
    const failed = tests.filter(({ passed }) => !passed);
    const status = failed.length === 0 ? "passed" : (sandbox.ending ?? "failed");
    const message = failed[0] ? `${failed[0].name}: ${failed[0].message}` : "";
    return { ...origin, status, passed: total - failed.length, total, message, tests };
  } finally {
    sandbox.close();
  }
}

function showProgress(done: number, total: number, { submission, status }: Grade): void {
  const line = `[${done}/${total}] ${oneLine(submission)}: ${status}`;
  const { isTTY, columns } = process.stderr;
  // A terminal keeps to one line, and is left clean for the report.
  if (isTTY) process.stderr.write(`\r\x1b[K${done < total ? line.slice(0, columns - 1) : ""}`);
  else console.error(line);
}

export async function grade(lessonName: string, paths: string[], flags: Flags): Promise<number> {
  const formats = Object.keys(gradeFormats) as (keyof typeof gradeFormats)[];
  const format = choice(flags, "format", formats) ?? (flags.json ? "json" : "table");
  if (flags.json && format !== "json") throw new UsageError("--json contradicts --format");
  const limits = sandboxLimits(flags);
  const parallel = wholeNumber(flags, "jobs", 1, 256) ?? availableParallelism();
  const [folder = "", another] = findLessons(lessonName);
  if (another) throw new UsageError(`grade takes one lesson, and ${lessonName} holds several`);
  const lesson = readLessonFolder(folder);
  const output = flags.output === "-" ? undefined : flags.output;
  if (output !== undefined) expectWritable(output);

  const { submissions, ignored } = findSubmissions(lesson, paths);
  const waiting = submissions.entries();
  const grades: Grade[] = [];
  const runTrusted = remembering(run);
  let done = 0;
  const work = async () => {
    for (const [index, submission] of waiting) {
      grades[index] = await gradeOne(lesson, submission, limits, runTrusted);
      showProgress(++done, submissions.length, grades[index]);
    }
  };
  await Promise.all(Array.from({ length: parallel }, work));
  for (const path of ignored)
    console.error(`${oneLine(path)}: note: not graded, as it is no answer`);

  const all: Grades = { version: 1, lesson: lesson.id, submissions: grades, ignored };
  const report = gradeFormats[format](all);
  if (output === undefined) process.stdout.write(report);
  else writeFile(output, report);
  return grades.every(({ status }) => status === "passed") ? 0 : 1;
}
