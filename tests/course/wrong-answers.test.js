import { checkSubmission, formatTestResult } from "mlir-lab/course";
import { describe, expect, test } from "vitest";
import { builtInLessons, inThisThread } from "../support/lessons.js";
import { wrongAnswers } from "./wrong-answers.js";

/** Runs one test of a lesson on its solution, with some text replaced. */
async function resultOf(id, testName, file, ...changes) {
  const lesson = builtInLessons().find((other) => other.id === id);
  let text = lesson.solution[file];
  for (const [from, to] of changes) {
    expect(text).toMatch(from);
    text = text.replace(from, to);
  }
  const tests = [lesson.tests.find(({ name }) => name.startsWith(testName))];
  const files = { ...lesson.solution, [file]: text };
  return (await checkSubmission({ ...lesson, tests }, files, inThisThread)).tests[0];
}

describe.each(Object.keys(wrongAnswers))("%s", (id) => {
  test.each(wrongAnswers[id])("%s fails '%s'", async (_, testName, file, ...changes) => {
    const { passed, diagnostics } = await resultOf(id, testName, file, ...changes);
    expect(passed).toBe(false);
    // An answer that cannot even be read would fail any test.
    const unread = diagnostics.filter(({ message }) =>
      /^(expected|undefined reference|use of undeclared)|SyntaxError/.test(message),
    );
    expect(unread.filter((diagnostic) => diagnostic.file === file)).toEqual([]);
  });
});

describe("feedback points at the fix", () => {
  test.each([
    [
      "a new op",
      [
        ["_: Value", "old: Value"],
        ["(s, v)", "(s, old)"],
      ],
      /creating 'llvm.insertvalue'/,
    ],
    [
      "a value",
      [
        [/with op<llvm.insertvalue>.*/, "with first.0;"],
        ["v: Value", "_: Value"],
      ],
      /no new op/,
    ],
  ])("a pattern whose replacement is %s, and wrong, is said to match", async (_, changes, made) => {
    const { reasons } = await resultOf("structs", "Of two writes", "patterns.pdll", ...changes);
    expect(reasons).toEqual([expect.stringMatching(/'Overwrite' .* matches '%second = /)]);
    expect(reasons[0]).toMatch(made);
  });

  test("a pattern that takes one op and declines another says why", async () => {
    const change = ["n < 1n", "n < 2n"];
    const { reasons } = await resultOf("patterns-and-passes", "x³", "script.js", change);
    expect(reasons).toEqual([
      expect.stringMatching(/does not match .*not from 1 to 4/),
      expect.stringMatching(/matches '%cube = /),
    ]);
  });

  test("a text that is missing from the result comes with what is there", async () => {
    const change = ["a.value * b.value", "a.value * b.value + 1n"];
    const result = await resultOf("constant-folding", "(2 + 3)", "script.js", change);
    expect(formatTestResult(result)).toMatch(
      /should contain 'value = 15 : i32'.*value = 16 : i32/s,
    );
  });

  test.each([
    [[/%product/g, "%sum"], /new name/],
    [["%sum, %difference", "%sum, %diff"], /Every name/],
    [[/(.*subi.*\n)(.*\n)/, "$2$1"], /top to bottom/],
    [["arith.muli", "arith.mul"], /ends in `i`/],
    [["arith.muli", "muli"], /starts with its dialect/],
    [["%b : i32", "%b"], /type at its end/],
    [["%sum, %difference", "%sum, (%a - %b)"], /one op on each line/],
    [["@f", "@g"], /Keep the name/],
    [["subi %a, %b", "subi %b, %a"], /order of the operands/],
  ])("the first lesson has a hint for each mistake (%#)", async (change, hint) => {
    expect((await resultOf("ops-and-values", "@f", "input.mlir", change)).hint).toMatch(hint);
  });

  test.each(["return", "yield"])("%s inside scf.if names scf.yield", async (op) => {
    const result = await resultOf("regions", "@safe_divide", "input.mlir", ["scf.yield", op]);
    expect(formatTestResult(result)).toMatch(/^(?!.*Registered dialects).*scf\.yield/s);
  });

  test("irdl.is on one's own type names irdl.base", async () => {
    const change = ["irdl.base @image::@image", "irdl.is !image.image"];
    const { message } = await resultOf("final-project", "The ops are", "dialect.mlir", change);
    expect(message).toContain("irdl.base @image::@image");
  });

  test("a test of effects blames no pattern", async () => {
    const change = ["() => []", '() => [{ kind: "read" }]'];
    const result = await resultOf("final-project", "Equal ops", "script.js", change);
    expect(result).toMatchObject({ passed: false, reasons: [] });
  });

  test("calling a method on the unwrapped x is explained", async () => {
    const change = ["result.mul(x)", "x.mul(result)"];
    expect((await resultOf("builders", "2x²", "script.js", change)).hint).toMatch(/not wrapped/);
  });
});
