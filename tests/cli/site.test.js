import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, mlirLab } from "../support/command.js";
import { inFolder, smallLesson } from "../support/lessons.js";

const lessonWith = (files) => folderWith(inFolder("1-lesson", { ...smallLesson, ...files }));
const site = (cwd, ...flags) => mlirLab(["site", "out", "1-lesson", ...flags], { cwd });

test("a lesson that lesson check rejects is not published", async () => {
  const cwd = lessonWith({ "starter/script.js": smallLesson["solution/script.js"] });
  const { code, stderr } = await site(cwd);
  expect([code, existsSync(join(cwd, "out"))]).toEqual([1, false]);
  expect(stderr).toMatch(/1-lesson: error: the starter passes.*nothing was written/s);
});

test("what the published text links to is published, and nothing else", async () => {
  const cwd = lessonWith({
    "lesson.md": `# T
![a](./größe.png) [b](<more/my notes.pdf#page=2>) [c](gone.png) [d](../1-lesson/marks.csv)
[e](index.html) [f](#lesson=pdll) [g](https://mlir.llvm.org) \`[h](marks.csv)\`
## Task\nDo.\n## Solution\n![i](answer.png)`,
    "größe.png": "",
    "more/my notes.pdf": "",
    "answer.png": "",
    "marks.csv": "",
  });
  const published = () => readdirSync(join(cwd, "out/lessons/lesson"), { recursive: true }).sort();
  const { code, stderr } = await site(cwd, "--no-solutions");
  expect([code, published()]).toEqual([0, ["größe.png", "more", "more/my notes.pdf"]]);
  expect(stderr.match(/'\S+'/g)).toEqual(["'gone.png'", "'../1-lesson/marks.csv'"]);
  await site(cwd);
  expect(published()).toContain("answer.png");
  expect((await site(cwd, "--no-solutions")).stderr).toMatch(/answer.png: warning: .*stays public/);
});

test("a link does not give away a solution that is to be left out", async () => {
  const cwd = lessonWith({
    "lesson.md": "# T\n[a](starter/../solution/script.js) [b](.//solution/script.js)\n## Task\nDo.",
  });
  const { code, stderr } = await site(cwd, "--no-solutions");
  expect([code, existsSync(join(cwd, "out"))]).toEqual([1, false]);
  expect(stderr).toContain("would publish the solution");
});

test("a site has the pictures of its own lessons only, and stores them", async () => {
  const cwd = folderWith({});
  expect(await mlirLab(["site", "out", "loops"], { cwd })).toMatchObject({ code: 0, stderr: "" });
  const published = readdirSync(join(cwd, "out/lessons"), { recursive: true });
  expect(published.sort()).toEqual(["loops", "loops/rounds.svg"]);
  const worker = readFileSync(join(cwd, "out/service-worker.js"), "utf8");
  expect(worker.match(/lessons(\.json|\/[^"]+)/g)).toEqual([
    "lessons.json",
    "lessons/loops/rounds.svg",
  ]);
});
