import { formatDiagnostic } from "../diagnostics/format.ts";
import { checkSubmission, type JobRunners } from "./check-submission.ts";
import { formatTestResult, type SubmissionResult } from "./feedback.ts";
import { type Lesson, lessonJob, type WorkFiles } from "./lesson.ts";

export interface LessonReport {
  /** Each is a sentence, maybe followed by details. Empty for a sound lesson. */
  problems: string[];
  /** The answers that must fail, with what a student would be told. */
  answers: { name: string; result: SubmissionResult }[];
}

/** The solution with its patterns and its script emptied, if a student writes any. */
function foldersAlone({ edit, solution }: Lesson): [string, WorkFiles][] {
  const emptied = edit
    .filter((name) => /^(patterns|script)\./.test(name))
    .map((name) => [name, ""]);
  if (emptied.length === 0) return [];
  return [["folding alone", { ...solution, ...Object.fromEntries(emptied) }]];
}

async function problemsOfSolution(lesson: Lesson, runners: JobRunners): Promise<string[]> {
  if (!lesson.solution) return [`there is no solution: add solution/${lesson.edit[0]}`];
  const { tests } = await checkSubmission(lesson, lesson.solution, runners);
  const failed = tests.filter(({ passed }) => !passed);
  if (failed.length > 0)
    return failed.map((test) => `the solution fails ${formatTestResult(test)}`);
  const { status, diagnostics } = await runners.run(lessonJob(lesson, lesson.solution));
  if (status === "ok") return [];
  return [
    ["the solution fails on starter/input.mlir", ...diagnostics.map(formatDiagnostic)].join("\n"),
  ];
}

/** A lesson is sound if its solution passes, and its starter, folding and its wrong answers fail. */
export async function checkLesson(lesson: Lesson, runners: JobRunners): Promise<LessonReport> {
  const report: LessonReport = { problems: await problemsOfSolution(lesson, runners), answers: [] };
  const wrong = Object.entries(lesson.wrong);
  for (const [name, files] of [
    ["the starter", lesson.starter] as const,
    ...foldersAlone(lesson),
    ...wrong.map(([name, files]) => [`wrong/${name}`, { ...lesson.solution, ...files }] as const),
  ]) {
    const result = await checkSubmission(lesson, files, runners);
    report.answers.push({ name, result });
    if (result.passed) report.problems.push(`${name} passes every test`);
  }
  return report;
}
