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

async function problemsOfAnswer(
  lesson: Lesson,
  name: string,
  files: WorkFiles,
  runners: JobRunners,
): Promise<string[]> {
  const { tests } = await checkSubmission(lesson, files, runners);
  const failed = tests.filter(({ passed }) => !passed);
  if (failed.length > 0) return failed.map((test) => `${name} fails ${formatTestResult(test)}`);
  const { status, diagnostics } = await runners.run(lessonJob(lesson, files));
  if (status === "ok") return [];
  return [[`${name} fails on starter/input.mlir`, ...diagnostics.map(formatDiagnostic)].join("\n")];
}

async function problemsOfRightAnswers(lesson: Lesson, runners: JobRunners): Promise<string[]> {
  const { solution, right, edit } = lesson;
  if (!solution) return [`there is no solution: add solution/${edit[0]}`];
  const problems = await problemsOfAnswer(lesson, "the solution", solution, runners);
  for (const [name, files] of Object.entries(right)) {
    const answer = { ...solution, ...files };
    problems.push(...(await problemsOfAnswer(lesson, `right/${name}`, answer, runners)));
  }
  return problems;
}

/** A lesson is sound if its right answers pass, and its starter, folding and its wrong answers fail. */
export async function checkLesson(lesson: Lesson, runners: JobRunners): Promise<LessonReport> {
  const problems = await problemsOfRightAnswers(lesson, runners);
  const report: LessonReport = { problems, answers: [] };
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
