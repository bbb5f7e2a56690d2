// The folder version-2 has a lesson with all that this version adds, and a hand-in for it.

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run } from "mlir-lab";
import { checkLesson, checkSubmission, lessonJob } from "mlir-lab/course";
import { expect, test } from "vitest";
import { readLessonFolder } from "../../dist/cli/lessons/lesson-folders.js";
import { mlirLab } from "../support/command.js";
import { builtInLessons, inThisThread } from "../support/lessons.js";

const cwd = fileURLToPath(new URL("version-2", import.meta.url));
const lesson = readLessonFolder(join(cwd, "doubling"));

test("the lesson is read, and its job makes its call", async () => {
  expect(lesson).toMatchObject({ version: 2, part: "Dialects", view: "run" });
  const { execution } = await run(lessonJob(lesson, lesson.solution));
  expect(execution.results).toEqual(["42"]);
});

test("lesson check accepts it, and grade reads its hand-in", async () => {
  expect(await mlirLab(["lesson", "check", "doubling"], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("@f(21) should give 42, 42, yours gives 441, 441"),
  });
  const { stdout } = await mlirLab(["grade", "doubling", "hand-in", "--json"], { cwd });
  expect(JSON.parse(stdout).submissions).toMatchObject([{ student: "Student Ö", passed: 2 }]);
});

test("another right answer that fails makes the lesson unsound", async () => {
  const right = { lazy: { "pipeline.txt": "" } };
  const { problems } = await checkLesson({ ...lesson, right, wrong: {} }, inThisThread);
  expect(problems).toEqual([expect.stringMatching(/^right\/lazy fails It doubles, once/)]);
});

test.each([
  ["3\n6\n", ""],
  [" 3 \n6", ""],
  ["3\n9\n", "@main() should print '6' on line 2, yours prints '9'"],
  ["3\n", "@main() should print '6' on line 2, yours prints nothing"],
  ["3\n6\n\n", "@main() should print nothing on line 3, yours prints ''"],
  [{ length: 2 }, "@main() should print '3' on line 1, yours prints nothing"],
])("having printed %j, a call is told %j", async (printed, message) => {
  const claim = async () => ({ status: "ok", output: "", execution: { printed } });
  const printing = { ...lesson, tests: lesson.tests.slice(1) };
  const { tests } = await checkSubmission(printing, lesson.solution, {
    run: claim,
    runTrusted: run,
  });
  expect(tests).toMatchObject([{ passed: message === "", message }]);
});

async function jobsOf(id, answer = {}) {
  const lesson = builtInLessons().find((other) => other.id === id);
  const jobs = { run: [], runTrusted: [] };
  const recording = (list) => (job) => list.push(job) && run(job);
  const runners = { run: recording(jobs.run), runTrusted: recording(jobs.runTrusted) };
  await checkSubmission(lesson, { ...lesson.solution, ...answer }, runners);
  return jobs;
}

test("a submission learns a test's call, but not what must come of it", async () => {
  const jobs = await jobsOf("loops");
  expect(jobs.run.at(-1).exec).toEqual({ entry: "rhythms", arguments: ["20"] });
  expect(JSON.stringify(jobs.run)).not.toContain("10946");
});

test("results are read with the lesson's script, and never with a student's", async () => {
  const scriptsOf = ({ runTrusted }) => runTrusted.map(({ script }) => script);
  const given = expect.stringContaining("addSteps");
  expect(scriptsOf(await jobsOf("take-home", { "script.js": "// mine" }))).toEqual([given, given]);
  expect(scriptsOf(await jobsOf("folders"))).toEqual([undefined, undefined, undefined]);
});
