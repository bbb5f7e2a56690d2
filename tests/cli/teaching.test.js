import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { readCourse } from "mlir-lab/course";
import { describe, expect, test } from "vitest";
import { distFolder } from "../../scripts/support/paths.ts";
import { folderWith, mlirLab } from "../support/command.js";
import { doubling, inFolder, smallLesson } from "../support/lessons.js";

const right = doubling("arith.shli");
const withLesson = (files) => folderWith({ ...inFolder("lesson", smallLesson), ...files });

async function grades(cwd, ...args) {
  const { code, stdout, stderr } = await mlirLab(["grade", "lesson", "class", "--json", ...args], {
    cwd,
  });
  const { submissions } = JSON.parse(stdout);
  const byName = submissions.map((grade) => [
    grade.submission.replace(/^class.|\.js$/g, ""),
    grade,
  ]);
  return { code, stdout, stderr, of: Object.fromEntries(byName) };
}

/** Fails with the file's text if it can read it. The script's own imports are compiled away. */
const reading = (path) => `const fs = await (0, eval)("import('node:fs')");
  throw new Error(fs.readFileSync(${JSON.stringify(path)}, "utf8"));`;

describe("grade", () => {
  test("one bad submission costs the others nothing", async () => {
    const files = folderWith({ "private.txt": "classified" });
    const cwd = withLesson({
      "class/empty.js": "",
      "class/looping.js": "for (;;);",
      "class/exiting.js": "process.exit(0);",
      "class/chatty.js": `console.log("hello"); process.stdout.write("{");\n${right}`,
      "class/right.js": right,
      "class/folder/my answer.js": right,
      "class/misnamed/notes.txt": "",
      "class/reading.js": reading(join(files, "private.txt")),
      "class/importing.js": `export { default } from "../lesson/solution/script.js";`,
    });
    symlinkSync(join(cwd, "lesson/solution/script.js"), join(cwd, "class/link.js"));
    const { code, stdout, stderr, of } = await grades(cwd, "--timeout", "8");
    expect(
      Object.fromEntries(Object.entries(of).map(([name, { status }]) => [name, status])),
    ).toEqual({
      chatty: "passed",
      empty: "failed",
      exiting: "exited",
      folder: "passed",
      importing: "failed",
      link: "unreadable",
      looping: "timeout",
      misnamed: "unreadable",
      reading: "failed",
      right: "passed",
    });
    expect(of.empty).toMatchObject({ passed: 1, total: 2 });
    expect(of.reading.message).toContain("restricted");
    expect([code, stdout.includes("classified")]).toEqual([1, false]);
    expect(stderr).toMatch(/^\[1\/10\] .*\n\[10\/10\] /s);
  });

  test("memory is limited, whatever kind it is", async () => {
    const hoarding = (make) => `const all = []; for (let i = 0; i < 24; i++) all.push(${make});
      await new Promise((resolve) => setTimeout(resolve, 5000));\n${right}`;
    const cwd = withLesson({
      "class/objects.js": hoarding("new Array(4e6).fill(0.5)"),
      "class/buffers.js": hoarding("new Uint8Array(32e6).fill(1)"),
      "class/wasm.js": hoarding(
        "new Uint8Array(new WebAssembly.Memory({ initial: 500 }).buffer).fill(1)",
      ),
      "class/modest.js": right,
    });
    const { of } = await grades(cwd, "--memory", "256", "--timeout", "300");
    const statuses = ["objects", "buffers", "wasm", "modest"].map((name) => of[name].status);
    expect(statuses).toEqual(["out-of-memory", "out-of-memory", "out-of-memory", "passed"]);
  });

  test("a script reaches no solution, and cannot write, spawn or signal", async () => {
    const cwd = withLesson({});
    const attempt = (module, call) =>
      `(await (0, eval)("import('node:${module}')")).${call};\n${right}`;
    const scripts = {
      "solution.js": reading(join(cwd, "lesson/solution/script.js")),
      "built-in.js": reading(join(distFolder, "lessons/11-constraints/solution/script.js")),
      "writing.js": attempt("fs", `writeFileSync(${JSON.stringify(join(cwd, "new.txt"))}, "")`),
      "spawning.js": attempt("child_process", `execFileSync(process.execPath, ["--version"])`),
      "signalling.js": `process.kill(process.pid, 0);\n${right}`,
    };
    const args = ["grade", "lesson", folderWith(scripts), "--json", "--timeout", "300"];
    const { submissions } = JSON.parse((await mlirLab(args, { cwd })).stdout);
    expect(submissions.map(({ message }) => /restricted|not a function/.test(message))).toEqual(
      Array(5).fill(true),
    );
    expect(existsSync(join(cwd, "new.txt"))).toBe(false);
  });

  test("names and messages stay text in every format", async () => {
    const name = `=1+1,"<b>&\u001b.js`;
    const cwd = withLesson({ [name]: `throw new Error("]]></failure>\\0");` });
    const report = async (format) =>
      (await mlirLab(["grade", "lesson", name, "--format", format], { cwd })).stdout;
    expect((await report("csv")).split("\r\n")).toEqual([
      "submission,status,passed,total,message",
      expect.stringMatching(/^"'=1\+1,""<b>&\\x1b\.js","failed",0,2,"x \+ x.*"$/),
      "",
    ]);
    const junit = await report("junit");
    expect(junit).toContain(
      `<testsuite name="=1+1,&#34;&#60;b&#62;&#38;\\x1b.js" tests="2" failures="2"`,
    );
    expect(junit.match(/<\/failure>/g)).toHaveLength(2);
    expect(junit + (await report("table"))).not.toMatch(/[^\P{Cc}\n]/u);
  });

  test("a built-in lesson needs no path, and success is exit code 0", async () => {
    const cwd = folderWith({});
    const solution = join(distFolder, "lessons/05-pdll/solution");
    const { code } = await mlirLab(["grade", "pdll", solution, "-o", "grades.txt"], { cwd });
    expect([code, readFileSync(join(cwd, "grades.txt"), "utf8")]).toEqual([
      0,
      expect.stringMatching(/passed +4\/4/),
    ]);
  });
});

test("lesson check accepts a sound lesson, and says where another is wrong", async () => {
  const cwd = folderWith({
    ...inFolder("course/1-good", smallLesson),
    ...inFolder("course/2-easy", { ...smallLesson, "starter/script.js": right }),
    ...inFolder("course/10-typo", { ...smallLesson, "tests.mlir": "\n// @tset" }),
  });
  expect((await mlirLab(["lesson", "check", "course/1-good/"], { cwd })).code).toBe(0);
  const { code, stdout, stderr } = await mlirLab(["lesson", "check", "course"], { cwd });
  expect([code, stdout.match(/^\S.*/gm)]).toEqual([
    1,
    ["course/1-good: ok", "course/2-easy: rejected", "course/10-typo: rejected"],
  ]);
  expect(stderr).toMatch(/2-easy: error: the starter passes.*10-typo\/tests.mlir:2:1: error/s);
});

test("lesson check says that it does not run the right answers of version 1", async () => {
  const cwd = withLesson({ "lesson/right/other/script.js": "throw 1" });
  expect(await mlirLab(["lesson", "check", "lesson"], { cwd })).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^lesson\/right: warning: .*needs "version": 2/),
  });
});

test("site writes the playground with the given lessons, but not over other work", async () => {
  const cwd = withLesson({ "mine/index.html": "mine" });
  const ids = () =>
    readCourse(JSON.parse(readFileSync(join(cwd, "out/lessons.json")))).map(({ id }) => id);
  expect((await mlirLab(["site", "out", "regions", "lesson"], { cwd })).code).toBe(0);
  expect([ids(), existsSync(join(cwd, "out/index.html"))]).toEqual([["regions", "lesson"], true]);
  await mlirLab(["site", "out"], { cwd });
  expect(ids()).toContain("final-project");
  expect((await mlirLab(["site", "mine"], { cwd })).code).toBe(1);
  expect(readFileSync(join(cwd, "mine/index.html"), "utf8")).toBe("mine");
});

test.each([
  [["grade", "lesson"], 2, /needs a lesson and submissions/],
  [["grade", "lesson", "a.js", "--format", "xml"], 2, /one of table, json, junit, csv/],
  [["lesson", "lesson"], 2, /lesson check LESSON/],
  [["site"], 2, /needs the folder/],
  [["grade", "nope", "a.js"], 1, /^nope: error: .*built-in lessons are ops-and-values, /],
  [["grade", "lesson", "missing"], 1, /^missing: error: cannot read/],
  [["grade", "lesson", "a.js", "-o", "no/where"], 1, /^no\/where: error: cannot write/],
])("%j is refused at once", async (args, code, message) => {
  const cwd = withLesson({ "a.js": right });
  expect(await mlirLab(args, { cwd })).toEqual({
    code,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});
