import { run } from "mlir-lab";
import { checkLesson, checkSubmission, formatTestResult, readLesson } from "mlir-lab/course";
import { expect, test } from "vitest";
import { doubling, inThisThread, smallLesson } from "../support/lessons.js";

const lesson = readLesson("l", smallLesson);

test("a submission's jobs hold nothing that is expected, and trusted jobs no script", async () => {
  const jobs = { run: [], runTrusted: [] };
  const recording = (list) => (job) => list.push(job) && run(job);
  const runners = { run: recording(jobs.run), runTrusted: recording(jobs.runTrusted) };
  await checkSubmission(lesson, { "script.js": doubling("arith.muli") }, runners);
  expect(JSON.stringify(jobs.run)).not.toMatch(/secret|shli|@unchanged|Shift left/);
  expect(JSON.stringify(jobs.runTrusted)).toContain("secret");
  expect(jobs.runTrusted.filter(({ script }) => script !== undefined)).toEqual([]);
});

test("only the files that a student may edit are taken", async () => {
  const patterns = "this would not parse";
  const submission = { ...lesson.solution, "patterns.mlir": patterns, "input.mlir": patterns };
  expect((await checkSubmission(lesson, submission, inThisThread)).passed).toBe(true);
});

test.each([
  [{ status: "ok", output: "", passed: true, check: { identical: true, verdict: "unchanged" } }],
  [{ status: "ok", output: "not IR", diagnostics: [null, { notes: 3, message: {} }], attempts: 7 }],
  [{ status: "ok", output: " ".repeat(1_000_001) }],
  [{ status: "constructor" }],
  [null],
])("a made-up result fails, and breaks nothing (%#)", async (claimed) => {
  const { tests } = await checkSubmission(
    lesson,
    {},
    { run: async () => claimed, runTrusted: run },
  );
  expect(tests.map(({ passed }) => passed)).toEqual([false, false]);
  expect(formatTestResult(tests[0])).toMatch(/^x \+ x is a shift: \w/);
});

test("after a timeout nothing more is run", async () => {
  let jobs = 0;
  const timingOut = async () => ({ status: "timeout", output: `${++jobs}`, diagnostics: [] });
  const { tests } = await checkSubmission(lesson, {}, { run: timingOut, runTrusted: run });
  expect([jobs, tests.map(({ passed }) => passed)]).toEqual([1, [false, false]]);
});

test("a failure has the diff, the counterexample and the hint", async () => {
  const { tests } = await checkSubmission(
    lesson,
    { "script.js": doubling("arith.shrui") },
    inThisThread,
  );
  expect(tests[0].message).toBe("for x = 1, y = 0 @f should give 2, yours gives 0");
  expect(tests[0].diff.filter(({ kind }) => kind !== "same")).toEqual([
    { kind: "missing", text: expect.stringContaining("arith.shli") },
    { kind: "extra", text: expect.stringContaining("arith.shrui") },
  ]);
  expect([tests[0].hint, tests[1].passed]).toEqual(["Shift left.", true]);
});

const folded = `// @test It folds
func.func @f(%x: i8) -> i8 {
  %r = arith.subi %x, %x : i8
  return %r : i8
}
// @lacks arith.subi`;

test.each([
  [{}, []],
  [{ "solution/script.js": doubling("arith.shrui") }, [/the solution fails x \+ x/]],
  [{ "starter/script.js": doubling("arith.shli") }, [/the starter passes/]],
  [{ "tests.mlir": folded, "starter/script.js": "throw 1" }, [/folding alone passes/]],
  [{ "wrong/right/script.js": doubling("arith.shli") }, [/wrong\/right passes/]],
  [{ "starter/input.mlir": "oops" }, [/fails on starter\/input.mlir/]],
  [
    { "tests.mlir": smallLesson["tests.mlir"].replace("shli", "nope") },
    [/tests.mlir:10:6: error: .*nope/],
  ],
])("a lesson is sound only if just its solution passes (%#)", async (changes, problems) => {
  const report = await checkLesson(readLesson("l", { ...smallLesson, ...changes }), inThisThread);
  expect(report.problems).toEqual(problems.map((problem) => expect.stringMatching(problem)));
});
