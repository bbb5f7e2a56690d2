import { run } from "mlir-lab";
import { findCourse, readLessonFolder } from "../../dist/cli/lessons/lesson-folders.js";

let builtIn;
export function builtInLessons() {
  builtIn ??= findCourse([]).map(readLessonFolder);
  return builtIn;
}

/** For submissions that the tests wrote themselves, and so can trust. */
export const inThisThread = { run, runTrusted: run };

export const doubling = (op) => `import * as lab from "mlir-lab";
export default ({ patterns }) => patterns.add("arith.addi", (op, rewriter) => {
  const [x, y] = op.operands;
  if (x !== y) return rewriter.notifyMatchFailure("the operands differ");
  const value = lab.IntegerAttr.get(x.type, 1);
  const one = rewriter.create("arith.constant", { attributes: { value } });
  rewriter.replaceOp(op, rewriter.create("${op}", { operands: [x, one.result] }));
  return true;
}, { name: "Double" });`;

const body = (...lines) =>
  `func.func @f(%x: i8, %y: i8) -> i8 {\n${lines.join("\n")}\nreturn %r : i8\n}`;

/** A sound lesson whose student writes a script. Only its expected IR has the word "secret". */
export const smallLesson = {
  "lesson.json": `{\n  "version": 1,\n  "edit": ["script.js"]\n}`,
  "lesson.md":
    "# Doubling\n\nText.\n\n## Task\n\nShift.\n\n## Hints\n\n- One\n- Two\n\n## Solution\n\nBecause.\n",
  "starter/input.mlir": body("%r = arith.addi %x, %x : i8"),
  "starter/script.js": "export default () => {};",
  "solution/script.js": doubling("arith.shli"),
  "tests.mlir": [
    "// @test x + x is a shift",
    "// @hint Shift left.",
    body("%r = arith.addi %x, %x : i8"),
    "// @expected",
    body("%secret = arith.constant 1 : i8", "%r = arith.shli %x, %secret : i8"),
    "// @test x + y stays",
    "// @unchanged",
    body("%r = arith.addi %x, %y : i8"),
  ].join("\n"),
};

/** Its answer and its test need the full engine; its starter does not. */
export const vectorLesson = {
  "lesson.json": `{ "version": 1, "edit": ["script.js"] }`,
  "lesson.md": "# Vectors\n\n## Task\n\nMake each splat a broadcast.\n",
  "starter/input.mlir": body("%r = arith.addi %x, %y : i8"),
  "starter/script.js": "export default () => {};",
  "solution/script.js": `export default ({ patterns }) => patterns.add("vector.splat", (op, rewriter) => {
    rewriter.replaceOp(op, rewriter.create("vector.broadcast", { operands: op.operands, results: [op.result.type] }));
    return true;
  });`,
  "tests.mlir": `// @test a splat is a broadcast
// @contains vector.broadcast
func.func @f(%x: f32) -> vector<4xf32> {
  %r = vector.splat %x : vector<4xf32>
  return %r : vector<4xf32>
}`,
};

export function inFolder(folder, files) {
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]),
  );
}
