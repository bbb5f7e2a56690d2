// The folder version-1 has a sample of each format. What was read or written then must be so now.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { checkSubmission, readCourse } from "mlir-lab/course";
import { expect, test } from "vitest";
import { mlirLab } from "../support/command.js";
import { inThisThread } from "../support/lessons.js";

const cwd = fileURLToPath(new URL("version-1", import.meta.url));
const sample = (name) => readFileSync(join(cwd, name), "utf8");
const printed = async (...args) => JSON.parse((await mlirLab([...args, "--json"], { cwd })).stdout);

/** Fields may be added, and sentences reworded. */
function expectation(name) {
  return JSON.parse(sample(name), (key, value) => {
    if (key === "reasons") return expect.any(Array);
    return key === "message" && value ? expect.stringMatching(/\w/) : value;
  });
}

test("lessons.json opens, and its solution passes", async () => {
  const [lesson] = readCourse(JSON.parse(sample("lessons.json")));
  expect(lesson).toMatchObject({ id: "negation", explanation: "One op is left of three." });
  expect((await checkSubmission(lesson, lesson.solution, inThisThread)).passed).toBe(true);
});

test("lesson check reads the lesson, and reports as it did", async () => {
  const report = await printed("lesson", "check", "negation");
  expect(report).toMatchObject(expectation("lesson-check.json"));
});

test("grade reports as it did", async () => {
  expect(await printed("grade", "negation", "class")).toMatchObject(expectation("grades.json"));
});

test("grade reads a hand-in", async () => {
  const { submissions } = await printed("grade", "negation", "hand-in");
  expect(submissions).toMatchObject([{ student: "Student Ö", status: "passed" }]);
});
