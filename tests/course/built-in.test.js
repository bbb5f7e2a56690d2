import { run } from "mlir-lab";
import { checkLesson, checkSubmission, formatTestResult, lessonJob } from "mlir-lab/course";
import { expect, test } from "vitest";
import { engineFor } from "../../dist/lib/job/engine-choice.js";
import { builtInLessons, inThisThread } from "../support/lessons.js";

/** What a student must be told: for the starter, and for each wrong answer. */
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
  structs: [/'WriteBack' does not match/, /must not change.*'WriteBack' .* matches '%diagonal/s],
  builders: [
    /for x = 0 @f should give 5, yours gives 2/,
    /for x = 0 @f should give 5, yours gives 2/,
  ],
  "patterns-and-passes": [/the exponent is not 2/, /changes what @f computes: for x = -1/],
  "final-project": [
    /unregistered operation 'image.rotate'/,
    /'RotateTwice' leaves invalid IR: '5 : i32'.*modulo 4/s,
  ],
  dominance: [
    /does not dominate/,
    /a = 1, b = 0 @distance should give 1, yours gives -1/,
    /does not dominate/,
  ],
  loops: [
    /should give 5, yours gives 16/,
    /\(0\) should give 1, yours gives 0/,
    /should give 5, yours gives 8/,
  ],
  poison: [
    /may wrap stays.*changes what @f/,
    /nuw is not enough.*changes what @f/,
    /a = -1, b = 127, c = 1 .* gives poison/,
  ],
  canonicalize: [/\+ +%1 = arith.addi/, /\+ +%1 = arith.addi/, /\+ .*arith.cmpi eq, %0, %0/],
  "ods-ops": [
    /unregistered operation 'tune.reverse'/,
    /steps.*With a type, it is an operand/s,
    /\+ .*tune.join.*Without `Pure`/s,
  ],
  "ods-types": [
    /should contain '!tune.melody<6>'/,
    /changes the length.*should be rejected/,
    /'tune.join' op requires the same type/,
  ],
  syntax: [
    /'tune.reverse' has no custom assembly form/,
    /type of result #0.* cannot be inferred/,
    /- .*tune.join %arg1, %arg0/,
  ],
  verifiers: [
    /too short.*should be rejected/,
    /too long.*should be rejected/,
    /threw.*block arguments/s,
  ],
  folders: [
    /- .*\[60, 62, 64, 48, 55\]/,
    /fold hook of 'tune.join' threw.*`undefined`/s,
    /\+ .*tune.shift %arg0 by 0/,
  ],
  "in-place": [
    /\+ .*tune.shift %0 by 7/,
    /- .*tune.shift %arg0 by 5/,
    /cannot erase 'tune.shift'.*still used by 'tune.play'/,
  ],
  drr: [
    /Two equal shifts.*\+ .*tune.shift/s,
    /Different shifts stay.*changes what @f computes/,
    /Two reverses.*should give/,
  ],
  interfaces: [
    /should contain 'highest = 67/,
    /should have 2 of 'highest = 72 :', and has 1/,
    /'getHighest' is no hook.*add `HasRange`/s,
  ],
  inlining: [
    /dialect 'tune' has no inliner/,
    /shared quote stays.*must not change/,
    /\+ .*tune.quote.*CallOpInterface/s,
  ],
  "moving-regions": [
    /should print '\( 62, 66 \)' on line 2/,
    /'tune.next' op expects parent/,
    /should print '\( 62, 66 \)' on line 2, yours prints '\( 60, 64 \)'/,
  ],
  "partial-conversion": [
    /still contains 'tune.repeat'/,
    /no pattern converts 'tune.join'/,
    /by -25.*should have 3 of 'tune.shift', and has 1/,
  ],
  "type-conversion": [
    /no pattern converts 'func.func'.*addStructuralConversions/s,
    /has no conversion.*any other type as it is/s,
    /uses an old operand/,
  ],
  "failed-conversion": [
    /creates 'tensor.generate', which is not marked legal/,
    /yours gives dense<\[60, 64, 60, 64, undef, undef\]>/,
    /the parts differ in length/,
  ],
  bufferization: [
    /still contains 'memref.alloc'/,
    /yours gives dense<\[60, 62, 64, 60\]>/,
    /still contains 'memref.alloc'/,
  ],
  "to-llvm": [
    /still contains 'arith.'/,
    /'bufferization.'.*bufferize-function-boundaries/s,
    /'linalg.'.*after bufferization/s,
  ],
  transform: [
    /should contain 'scf.for'/,
    /should contain 'scf.for'/,
    /handle invalidated.*consumed/s,
  ],
  compiler: [
    /'tune.mirror' is unknown/,
    /different axes.*yours prints '\( 60, 64 \)'/,
    /should contain 'llvm.call @free'/,
    /upside down.*yours prints '\( 4, 0, -3 \)'/,
  ],
  "take-home": [/\+ .*by -9/, /- .*by -3/, /\+ .*by -9/],
};

const lessons = builtInLessons();

test("every lesson is listed here", () => {
  expect(lessons.map(({ id }) => id)).toEqual(Object.keys(feedback));
});

test.each(lessons)("$id: right answers pass, and mistakes are explained", async (lesson) => {
  const engines = new Set();
  const noting = (job) => engines.add(engineFor(job, () => undefined)) && run(job);
  const { problems, answers } = await checkLesson(lesson, { run: noting, runTrusted: noting });
  // The first half of the course works offline after one visit.
  if (lessons.indexOf(lesson) < 18) expect([...engines]).toEqual(["small"]);
  expect(problems).toEqual([]);
  const told = answers
    .filter(({ name }) => name !== "folding alone")
    .map(({ result }) => formatTestResult(result.tests.find(({ passed }) => !passed)));
  expect(told).toEqual(feedback[lesson.id].map((pattern) => expect.stringMatching(pattern)));
  expect(Object.keys(lesson.right)).not.toEqual([]);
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
