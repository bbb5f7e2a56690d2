import { join } from "node:path";
import { checkLesson, type LessonReport, type RunJob } from "../../lib/course/index.ts";
import { needsVersion2 } from "../../lib/course/lesson.ts";
import { MLIRError } from "../../lib/diagnostics/errors.ts";
import { printable } from "../../lib/diagnostics/format.ts";
import { run } from "../../lib/index.ts";
import { isFolder } from "../files/files.ts";
import { type Flags, sandboxLimits } from "../invocation/arguments.ts";
import { type Limits, Sandbox } from "../sandbox/sandbox.ts";
import { findLessons, readLessonFolder } from "./lesson-folders.ts";

/** The answers are the author's own, so they share a process until one of them ends it. */
function confinedRunner(limits: Limits): { run: RunJob; close(): void } {
  let sandbox: Sandbox | undefined;
  return {
    run(job) {
      if (!sandbox || sandbox.ending) sandbox = new Sandbox(limits);
      sandbox.renewTime();
      return sandbox.run(job);
    },
    close: () => sandbox?.close(),
  };
}

/** Each problem in the report is a whole error message, with its place. */
async function reportOn(folder: string, confined: RunJob): Promise<LessonReport> {
  try {
    const lesson = readLessonFolder(folder);
    const right = join(folder, "right");
    if (lesson.version === 1 && isFolder(right)) {
      console.error(printable(`${right}: warning: ${needsVersion2("checking these answers")}`));
    }
    const report = await checkLesson(lesson, { run: confined, runTrusted: run });
    return { ...report, problems: report.problems.map((text) => `${folder}: error: ${text}`) };
  } catch (error) {
    if (!(error instanceof MLIRError)) throw error;
    return { problems: [error.message], answers: [] };
  }
}

function print(folder: string, { problems, answers }: LessonReport): void {
  console.log(printable(`${folder}: ${problems.length === 0 ? "ok" : "rejected"}`));
  for (const { name, result } of answers) {
    const failed = result.tests.find(({ passed }) => !passed);
    if (failed) console.log(printable(`  ${name} fails '${failed.name}': ${failed.message}`));
  }
  for (const problem of problems) console.error(printable(problem));
}

type FolderReport = { folder: string } & LessonReport;

export async function* reportsOn(folders: string[], limits: Limits): AsyncGenerator<FolderReport> {
  const runner = confinedRunner(limits);
  try {
    for (const folder of folders) yield { folder, ...(await reportOn(folder, runner.run)) };
  } finally {
    runner.close();
  }
}

export async function checkLessons(names: string[], flags: Flags): Promise<number> {
  const limits = sandboxLimits(flags);
  const lessons: FolderReport[] = [];
  for await (const report of reportsOn(names.flatMap(findLessons), limits)) {
    lessons.push(report);
    if (!flags.json) print(report.folder, report);
  }
  if (flags.json) console.log(JSON.stringify({ version: 1, lessons }));
  return lessons.every(({ problems }) => problems.length === 0) ? 0 : 1;
}
