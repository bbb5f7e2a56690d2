import { run } from "mlir-lab";
import { checkLesson, checkSubmission, formatTestResult, lessonJob } from "mlir-lab/course";
import { expect, test } from "vitest";
import { builtInLessons, inThisThread } from "../support/lessons.js";

/** What a student must be told: for the starter, and for the wrong answer. */
const feedback = {
  "ops-and-values": [
    /for a = -1, b = 0 @f should give 1, yours gives -1/,
    /redefinition of SSA value '%sum'/,
  ],
  regions: [/b = 0 .* undefined behaviour/, /b = 0 .* undefined behaviour/],
  "first-pattern": [
    /- .*arith.addf.*\+ .*arith.subf/s,
    /'SubtractNegated' does not match.*operand 0/,
  ],
  "types-and-attributes": [
    /8 : i32, the pattern asks for 8 : i64/,
    /x = 1 the input gives \(6, 9\), your result gives \(8, 9\)/,
  ],
  pdll: [/\+ .*arith.ori/, /x = 0, y = 1, z = 1 the input gives 1, your result gives 0/],
  folding: [/folder changed this 'arith.muli' before pattern 'Double'/, /changes what @f computes/],
  "is-it-right": [
    /for x = -1 the input gives 0, your result gives -1/,
    /your result gives 2147483647/,
  ],
  benefit: [/'MultiplyAdd' \(benefit 0\) matches.*'Add' \(benefit 1\) matches/s, /- .*cpu.add/],
  convergence: [/kept going by pattern 'GreaterToLess'/, /kept going by pattern 'AtLeastToAtMost'/],
  ranges: [/\+ .*num.divmod/, /should give \(1, 0\), yours gives \(0, 1\)/],
  constraints: [/x % 12.*changes what @f computes/, /'isPowerOfTwo' said no for -2147483648/],
  "constant-folding": [/still contains 'calc.mul'/, /10000 does not fit i8; pass \{ wrap: true \}/],
  irdl: [/unregistered operation 'vec.scale'/, /by an f64 is rejected: this input is wrong/],
  "side-effects": [/\+ .*robot.distance/, /must not change.*- .*robot.position/s],
  structs: [
    /'WriteBack' does not match/,
    /for p = \[1, 0\].* 1 at \[1\] of result 0.*'WriteBack' .* matches '%diagonal/s,
  ],
  builders: [
    /for x = 0 @f should give 5, yours gives 2/,
    /for x = 0 @f should give 5, yours gives 2/,
  ],
  "patterns-and-passes": [/the exponent is not 2/, /changes what @f computes: for x = -1/],
  "final-project": [
    /unregistered operation 'image.rotate'/,
    /'RotateTwice' leaves invalid IR: '5 : i32'.*modulo 4/s,
  ],
};

const lessons = builtInLessons();

test("every lesson is listed here", () => {
  expect(lessons.map(({ id }) => id)).toEqual(Object.keys(feedback));
});

test.each(lessons)("$id: the solution passes, and mistakes are explained", async (lesson) => {
  const { problems, answers } = await checkLesson(lesson, inThisThread);
  expect(problems).toEqual([]);
  const told = answers
    .filter(({ name }) => name !== "folding alone")
    .map(({ result }) => formatTestResult(result.tests.find(({ passed }) => !passed)));
  expect(told).toEqual(feedback[lesson.id].map((pattern) => expect.stringMatching(pattern)));
  expect(lesson.hints.length).toBeGreaterThan(1);
  expect((await run(lessonJob(lesson, lesson.solution))).diagnostics).toEqual([]);
});

test.each(lessons.filter(({ edit }) => edit.includes("dialect.mlir")))(
  "$id: IRDL passes without the names of operands and results too",
  async (lesson) => {
    const named = lesson.solution["dialect.mlir"];
    const files = { ...lesson.solution, "dialect.mlir": named.replace(/\w+: %/g, "%") };
    expect(named).toMatch(/irdl.operands\(\w+: %/);
    expect((await checkSubmission(lesson, files, inThisThread)).passed).toBe(true);
  },
);
