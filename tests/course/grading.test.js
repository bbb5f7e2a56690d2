// Hand-ins for the built-in lessons, through the grader and its sandbox.

import { writeHandIn } from "mlir-lab/course";
import { expect, test } from "vitest";
import { folderWith, mlirLab } from "../support/command.js";
import { isLong } from "../support/extent.js";
import { builtInLessons } from "../support/lessons.js";

/** Between them, these have every kind of file and of test. */
const usual = ["ods-types", "transform", "compiler"];
const lessons = builtInLessons().filter(({ id }) => isLong || usual.includes(id));

test.each(lessons)("$id: the solution is passed, and a wrong answer failed", async (lesson) => {
  const [wrong] = Object.values(lesson.wrong);
  const handIn = (student, files) => writeHandIn(student, [{ lesson, files }]).files;
  const cwd = folderWith({
    ...handIn("a", lesson.solution),
    ...handIn("b", { ...lesson.solution, ...wrong }),
  });
  const args = ["grade", lesson.id, ".", "--json", "--timeout", "300"];
  expect(JSON.parse((await mlirLab(args, { cwd })).stdout)).toMatchObject({
    submissions: [
      { student: "a", status: "passed" },
      { student: "b", status: "failed" },
    ],
    ignored: [],
  });
});
