import { bundleCourse, readCourse, readLesson } from "mlir-lab/course";
import { expect, test } from "vitest";
import { smallLesson } from "../support/lessons.js";

test("a lesson is cut into its parts", () => {
  expect(readLesson("course/07-doubling", smallLesson)).toMatchObject({
    id: "doubling",
    title: "Doubling",
    text: "Text.",
    task: "Shift.",
    hints: ["One", "Two"],
    explanation: "Because.",
    edit: ["script.js"],
    tests: [{ name: "x + x is a shift", hint: "Shift left.", line: 1 }, { name: "x + y stays" }],
  });
});

test("files saved on Windows, and an editor's leftovers, change nothing", () => {
  const saved = Object.entries(smallLesson).map(([path, text]) => [
    path,
    `\ufeff${text.replaceAll("\n", "\r\n")}`,
  ]);
  const files = {
    ...Object.fromEntries(saved),
    "starter/.DS_Store": "",
    "starter/script.js~": "",
    "notes.txt": "",
  };
  expect(readLesson("l", files)).toEqual(readLesson("l", smallLesson));
});

test("code in the text is neither a heading nor a hint", () => {
  const markdown =
    "# T\n```\n## Task\n```\n## Task\nDo.\n## Hints\n1. Like so:\n   ```\n   - x\n   ```\n2. More";
  expect(readLesson("l", { ...smallLesson, "lesson.md": markdown })).toMatchObject({
    text: "```\n## Task\n```",
    hints: ["Like so:\n```\n- x\n```", "More"],
  });
});

test.each([
  "## Hints\n- One\n## Solution\nBecause.\n### More\nSecret.\n## Reading\nA book.",
  "## Solution\nBecause.\n### More\nSecret.\n## Hints\n- One\n## Reading\nA book.",
  "## Solution\nBecause.\n### More\nSecret.\n## Reading\nA book.\n## Hints\n- One",
])("a section after the solution or the hints is part of neither (%#)", (rest) => {
  const files = { ...smallLesson, "lesson.md": `# T\n## Task\nDo.\n${rest}` };
  const parts = { task: "Do.", hints: ["One"], afterword: "## Reading\nA book." };
  const published = (solutions) =>
    readCourse(bundleCourse([{ folder: "l", files }], { solutions }));
  expect(published(true)).toMatchObject([{ ...parts, explanation: "Because.\n### More\nSecret." }]);
  expect(published(false)).toMatchObject([{ ...parts, explanation: "" }]);
});

const settings = (more) => JSON.stringify({ version: 1, edit: ["script.js"], ...more }, null, 2);
const ir = "%0 = arith.constant 1";

test.each([
  ["lesson.json", undefined, /^l\/lesson.json: error: a lesson needs this file/],
  ["lesson.json", '{\n"version": 1,\n}', /^l\/lesson.json:3:1: error: this is not JSON/],
  ["lesson.json", "null", /needs "version": 2/],
  ["lesson.json", settings({ version: 3 }), /json:2:3: .*version 3 .* update mlir-lab/],
  ["lesson.json", settings({ edit: ["main.c"] }), /json:3:3: .*"edit" must list/],
  ["lesson.json", settings({ pipelin: "" }), /json:6:3: .*no setting 'pipelin'/],
  ["lesson.json", settings({ options: { folds: false } }), /json:6:3: .*no option 'folds'/],
  ["lesson.md", "\nHello", /md:2:1: .*title/],
  ["lesson.md", "# T\nText", /'## Task'/],
  ["lesson.md", "# T\n## Task\nDo.\n## Hints\nThink.", /md:5:1: .*list/],
  ["starter/script.js", undefined, /starter\/script.js: error: a lesson needs/],
  ["starter/pattern.pdll", "", /pattern.pdll: .*may hold only/],
  ["starter/script.ts", "", /either this file or script.js/],
  ["solution/input.mlir", "", /solution\/input.mlir: .*may hold only script.js/],
  ["wrong/script.js", "", /wrong\/NAME\/script.js/],
  ["tests.mlir", "", /needs a test/],
  ["tests.mlir", ir, /mlir:1:1: .*before the first/],
  ["tests.mlir", `// @test A\n${ir}\n// @unchagned`, /mlir:3:1: .*no directive @unchagned/],
  ["tests.mlir", `// @test A\n${ir}`, /checks nothing/],
  ["tests.mlir", "// @test A\n// @unchanged", /no input/],
  ["tests.mlir", `// @test A\n${ir}\n// @expected`, /@expected goes between/],
  ["tests.mlir", `// @test A\n${ir}\n// @count many x`, /mlir:3:1: .*NUMBER/],
  ["tests.mlir", `// @test A\n${ir}\n// @hint-if oops`, /mlir:3:1: .*"TEXT" HINT/],
  ["tests.mlir", `// @test A\n${ir}\n// @error\n// @lacks x`, /no result to look at/],
])("a bad %s is refused with its place: %j", (path, text, message) => {
  expect(() => readLesson("l", { ...smallLesson, [path]: text })).toThrow(message);
});

const running = (...lines) => ["// @test A", ...lines.map((line) => `// @${line}`), ir].join("\n");

test.each([
  ["lesson.json", settings({ part: "Basics" }), /json:6:3: .*"part" needs "version": 2/],
  ["starter/Ops.td", "", /Ops.td: .*needs "version": 2/],
  ["starter/pipeline.txt", "", /pipeline.txt: .*needs "version": 2/],
  ["tests.mlir", running("run f()", "gives 1"), /mlir:2:1: .*@run needs "version": 2/],
])("what version 2 adds is refused in version 1: %s", (path, text, message) => {
  expect(() => readLesson("l", { ...smallLesson, [path]: text })).toThrow(message);
});

test("in version 1, a folder right/ may hold anything", () => {
  expect(readLesson("l", { ...smallLesson, "right/notes.txt": "" }).right).toEqual({});
});

const ofVersion2 = (files, more) => ({
  ...smallLesson,
  "lesson.json": settings({ version: 2, ...more }),
  ...files,
});

test.each([
  [{}, { part: " " }, /json:6:3: .*"part" must be a title/],
  [{}, { view: "structs" }, /json:6:3: .*one of result, run/],
  [{}, { exec: { entry: 7 } }, /json:6:3: .*entry/],
  [{}, { edit: ["../Ops.td"] }, /"edit" must list/],
  [{ "starter/more/Ops.td": "" }, {}, /more\/Ops.td: .*may hold only/],
  [{ "starter/patterns.td": "", "starter/patterns.pdll": "" }, {}, /either this file or/],
  [{ "starter/pipeline.txt": "" }, { pipeline: "cse" }, /either this file or "pipeline"/],
  [{ "right/script.js": "" }, {}, /right\/NAME\/script.js/],
  [{ "right/a/Ops.td": "" }, {}, /right\/a\/Ops.td: .*may hold only script.js/],
  [{ "tests.mlir": running("run f") }, {}, /mlir:2:1: .*FUNCTION\(ARGUMENT/],
  [{ "tests.mlir": running("run f(1,)") }, {}, /mlir:2:1: .*FUNCTION\(ARGUMENT/],
  [{ "tests.mlir": running("run f()") }, {}, /@gives or @prints/],
  [{ "tests.mlir": running("gives 1") }, {}, /mlir:2:1: .*after @run/],
  [{ "tests.mlir": running("run f()", "run g()") }, {}, /mlir:3:1: .*only one @run/],
  [{ "tests.mlir": running("run f()", "gives 1", "gives 2") }, {}, /mlir:4:1: .*once/],
  [{ "tests.mlir": running("run f()", "gives 1", "error") }, {}, /no result to look at/],
  [{ "tests.mlir": running("append") }, {}, /mlir:2:1: .*who writes input.mlir/],
])("a bad lesson of version 2 is refused with its place (%#)", (files, more, message) => {
  expect(() => readLesson("l", ofVersion2(files, more))).toThrow(message);
});

test("a call's arguments are split at the commas between them", () => {
  const tests = running("run @f(-1, dense<[[1, 2], [3, 4]]>, {a, b})", "prints", "prints 1, 2");
  expect(readLesson("l", ofVersion2({ "tests.mlir": tests })).tests[0].run).toEqual({
    entry: "f",
    arguments: ["-1", "dense<[[1, 2], [3, 4]]>", "{a, b}"],
    prints: ["", "1, 2"],
  });
});

test("a bundle goes through JSON, without the other answers, and maybe without solutions", () => {
  const answers = { "wrong/w/script.js": "// wrong", "right/r/script.js": "// Because" };
  const lessons = [{ folder: "1-a", files: { ...smallLesson, ...answers } }];
  const published = (options) => JSON.stringify(bundleCourse(lessons, options));
  expect(readCourse(JSON.parse(published()))).toEqual([readLesson("a", smallLesson)]);
  expect(published({ solutions: false })).not.toMatch(/notifyMatchFailure|Because/);
  expect(readCourse(JSON.parse(published({ solutions: false })))[0].solution).toBeUndefined();
});

test.each([
  [null, /not a course/],
  [{ version: 1, lessons: [{}] }, /not a course/],
  [{ version: 2 }, /update mlir-lab/],
  [
    { version: 1, lessons: ["1-a", "2-a"].map((folder) => ({ folder, files: smallLesson })) },
    /two lessons/,
  ],
])("a bad bundle is refused", (bundle, message) => {
  expect(() => readCourse(bundle)).toThrow(message);
});
