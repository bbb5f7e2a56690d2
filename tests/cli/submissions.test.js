import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { writeHandIn } from "mlir-lab/course";
import { describe, expect, test } from "vitest";
import { findSubmissions } from "../../dist/cli/grading/submissions.js";
import { folderWith, mlirLab } from "../support/command.js";
import { builtInLessons, inFolder } from "../support/lessons.js";

const lessonCalled = (id) => builtInLessons().find((lesson) => lesson.id === id);
const [pdll, folding, twoFiles] = ["pdll", "folding", "constant-folding"].map(lessonCalled);

const bytesOf = ([path, content]) => [
  path,
  typeof content === "string" ? strToU8(content) : content,
];
const zip = (files, options) =>
  zipSync(Object.fromEntries(Object.entries(files).map(bytesOf)), options);

/** Files that each hold their own path. */
const named = (...paths) => Object.fromEntries(paths.map((path) => [path, path]));

const handIn = (student, answer, lessons = [pdll, folding]) =>
  writeHandIn(
    student,
    lessons.map((lesson) => ({ lesson, files: { "patterns.pdll": answer } })),
  );

/** Each row as its path, the student's name if there is one, and its texts or its problem. */
function found(files, { lesson = pdll, path = "class", prepare } = {}) {
  const root = folderWith(inFolder("class", files));
  prepare?.(join(root, "class"));
  const { submissions, ignored } = findSubmissions(lesson, [join(root, path)]);
  const short = (text) => text.replaceAll(`${root}/`, "");
  const rows = submissions.map(({ path, student, files, problem }) => [
    short(path),
    ...(student ? [student] : []),
    files ? Object.values(files).join(" + ") : short(problem),
  ]);
  return { rows, ignored: ignored.map(short) };
}

const refusal = (path, message) => [path, expect.stringMatching(message)];

describe("everyone gets a row", () => {
  test.each([[["bob.pdll", "patterns (1).pdll", "patterns.pdll"]], [["bob.pdll"]]])(
    "among the files %j",
    (names) => {
      const rows = names.map((name) => [`class/${name}`, name]);
      expect(found(named(...names))).toEqual({ rows, ignored: [] });
    },
  );

  test("beside a stray file", () => {
    expect(found(named("patterns.pdll", "a/patterns.pdll", "b/mine.pdll", "c/essay.doc"))).toEqual({
      rows: [
        ["class/a", "a/patterns.pdll"],
        ["class/b", "b/mine.pdll"],
        refusal("class/c", /has no patterns.pdll/),
        ["class/patterns.pdll", "patterns.pdll"],
      ],
      ignored: ["class/c/essay.doc"],
    });
  });

  test("in groups, and so does a student's second attempt", () => {
    const files = named("g/a/patterns.pdll", "g/a/patterns (1).pdll", "g/b.pdll", "h/i/j/x.pdll");
    expect(found(files).rows).toEqual([
      ["class/g/a", "g/a/patterns.pdll"],
      ["class/g/a/patterns (1).pdll", "g/a/patterns (1).pdll"],
      ["class/g/b.pdll", "g/b.pdll"],
      ["class/h", "h/i/j/x.pdll"],
    ]);
  });

  test("in a lesson of two files", () => {
    const files = named("patterns.pdll", "script.js", "a/p.pdll", "a/s.ts", "b/script.js", "c.js");
    expect(found(files, { lesson: twoFiles }).rows).toEqual([
      ["class", "patterns.pdll + script.js"],
      ["class/a", "a/p.pdll + a/s.ts"],
      refusal("class/b", /has no patterns.pdll/),
      refusal("class/c.js", /takes a folder/),
    ]);
  });

  test("one student's folder stays one, and what else it holds is listed", () => {
    const files = named("patterns.mlir", "input.mlir", "notes.txt", ".b.mlir", ".DS_Store");
    expect(found(files, { lesson: lessonCalled("first-pattern") })).toEqual({
      rows: [["class", "patterns.mlir"]],
      ignored: ["class/.b.mlir", "class/input.mlir", "class/notes.txt"],
    });
  });

  test("a link leads to a class, but not to a submission", () => {
    const files = named("all/a.pdll", "one/patterns.pdll");
    const through = (target) =>
      found(files, {
        path: "class/link",
        prepare: (folder) => symlinkSync(join(folder, target), join(folder, "link")),
      }).rows;
    expect(through("all")).toEqual([["class/link/a.pdll", "all/a.pdll"]]);
    expect(through("one")).toEqual([refusal("class/link", /not a link/)]);
  });
});

describe("hand-ins", () => {
  const everyWay = {
    "a.zip": zip(handIn("A", "1").files),
    ...handIn("B", "2").files,
    ...inFolder("c_upload/C", handIn("C", "3").files),
    "d_upload/D.ZIP": zip({ ...handIn("D", "4", [pdll]).files, "__MACOSX/._D": "" }),
    "e.zip": zip(handIn("E", "5", [folding]).files),
    "f.zip": zip({ "F\\mine.pdll": "6" }),
  };
  const rowsIn = (folder) => [
    [`${folder}/a.zip`, "A", "1"],
    [`${folder}/B`, "B", "2"],
    [`${folder}/c_upload`, "C", "3"],
    [`${folder}/d_upload`, "D", "4"],
    [`${folder}/e.zip`, "E", expect.stringMatching(/no answer to the lesson 'pdll'/)],
    [`${folder}/f.zip`, "6"],
  ];

  test("are read zipped or not, and however they are wrapped", () => {
    expect(found(everyWay)).toEqual({ rows: rowsIn("class"), ignored: [] });
  });

  test("are read from one archive of the class", () => {
    const files = { "all.zip": zip(inFolder("x", everyWay)) };
    expect(found(files, { path: "class/all.zip" }).rows).toEqual(rowsIn("class/all.zip/x"));
  });

  test("one that is unpacked among the others hides none", () => {
    const loose = Object.entries(handIn("A", "1").files).map(([path, text]) => [
      path.slice(2),
      text,
    ]);
    expect(found({ ...Object.fromEntries(loose), "b.pdll": "2" }).rows).toEqual([
      ["class", "A", "1"],
      ["class/b.pdll", "2"],
    ]);
  });

  test("a name is kept as it is, and makes a harmless file name", () => {
    const student = '../=Zoë "李"/..';
    const { name, files } = handIn(student, "1");
    expect(name).toBe("_=Zoë _李_");
    expect(found({ "a.zip": zip(files) }).rows).toEqual([["class/a.zip", student, "1"]]);
  });

  const many = (count, extension) =>
    named(...Array.from({ length: count }, (_, i) => i + extension));
  const twice = Buffer.from(zip(named("a.pdll", "b.pdll")))
    .toString("latin1")
    .replaceAll("b.pdll", "a.pdll");

  test.each([
    [/version 2 .* update/, () => zip({ "hand-in.json": '{"version":2}' })],
    [/not a hand-in/, () => zip({ "hand-in.json": '{"version":1,"student":{}}' })],
    [/not JSON/, () => zip({ "hand-in.json": "{" })],
    [/damaged/, () => "no zip"],
    [/damaged/, () => zip(handIn("A", "1").files).slice(40)],
    [/not UTF-8/, () => zip({ "a.pdll": Uint8Array.of(0xff, 0xfe) })],
    [/limit is 1000000$/, () => zip({ "a.pdll": new Uint8Array(2e6) })],
    [/limit is 10000000$/, () => zip({ "a.pdll": new Uint8Array(11e6) }, { level: 0 })],
    [/limit of 1000 entries/, () => zip(many(1001, ".txt"))],
    [/201 submissions/, () => zip(many(201, ".pdll"))],
    [/20 deep/, () => zip({ [`${"a/".repeat(5000)}a.pdll`]: "" })],
    [/two deep/, () => zip({ "inner.zip": zip(named("a.pdll")) })],
    [/two files called a.pdll/, () => Buffer.from(twice, "latin1")],
  ])("a bad archive is refused with %s, and costs the others nothing", (message, make) => {
    const files = { "all.zip": zip({ "a.zip": make(), "b.pdll": "2" }, { level: 0 }) };
    expect(found(files, { path: "class/all.zip" }).rows).toEqual([
      refusal("class/all.zip/a.zip", message),
      ["class/all.zip/b.pdll", "2"],
    ]);
  });

  test("unpacking stops at the limit", () => {
    const large = Object.keys(many(12, ".pdll")).map((name) => [name, new Uint8Array(1e6)]);
    const files = { "all.zip": zip({ "a.zip": zip(Object.fromEntries(large)), "b.pdll": "2" }) };
    const texts = found(files, { path: "class/all.zip" }).rows.map(([, text]) => text.slice(-23));
    const refused = "limit of 10000000 bytes";
    expect(texts.slice(9)).toEqual(["\0".repeat(23), refused, refused, "2"]);
  });
});

test("the reports name the students, and what was not graded", async () => {
  const cwd = folderWith({
    "class/a.zip": zip(handIn("=Zoë", pdll.solution["patterns.pdll"]).files),
    "class/b/notes.txt": "",
  });
  const table = await mlirLab(["grade", "pdll", "class"], { cwd });
  expect(table.stdout).toMatch(/^=Zoë +class\/a.zip +passed.*1 of 2 passed; 1 other file/ms);
  expect(table.stderr).toContain("class/b/notes.txt: note: not graded");
  await mlirLab(["grade", "pdll", "class", "--format", "csv", "-o", "marks.csv"], { cwd });
  expect(readFileSync(join(cwd, "marks.csv"), "utf8").split("\r\n").slice(0, 2)).toEqual([
    "\ufeffsubmission,status,passed,total,message,student",
    `"class/a.zip","passed",4,4,"","'=Zoë"`,
  ]);
});
