// What the course remembers of a student's work, and how they hand it in.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { seriousViolations } from "./support/axe.js";
import { expect, test } from "./support/playground.js";

const solution = readFileSync("web/lessons/05-pdll/solution/patterns.pdll", "utf8");
const key = "mlir-lab/progress/some/course/pdll";
const badge = (course) => course.lesson.locator(".badge");

async function pass(course) {
  await course.open("#lesson=pdll");
  await course.write("Patterns", solution);
  await expect(await course.check()).toContainText("Correct");
}

async function republish(page, change) {
  const json = JSON.parse(readFileSync("dist/playground/lessons.json", "utf8"));
  const { files } = json.lessons.find(({ folder }) => folder === "05-pdll");
  files["tests.mlir"] = change(files["tests.mlir"]);
  await page.route("**/lessons.json", (route) => route.fulfill({ json }));
  await page.reload();
}

const askForXor = (tests) => tests.replace("arith.ori %x, %both", "arith.xori %x, %both");

test("a pass outlasts an experiment and new hints, but not Start over", async ({
  course,
  page,
}) => {
  await pass(course);
  await course.write("Patterns", "");
  await expect(await course.check()).toContainText("Not yet");
  await republish(page, (tests) =>
    tests.replace("// @test", "\n// @test Now,").replace("@hint", "@hint Psst."),
  );
  await expect(badge(course)).toHaveText("Passed");
  page.once("dialog", (dialog) => dialog.accept());
  await course.button("Start over").click();
  await expect(badge(course)).toHaveCount(0);
  await expect(course.lessonsButton).toContainText("0 of");
});

test("a pass of a lesson in version 1 of the format stands", async ({ course, page }) => {
  await course.open();
  const stored = '{"version":1,"texts":{},"passed":true,"passedTests":"1d73cc57","hintsShown":0}';
  const items = { [key.replace("pdll", "side-effects")]: stored };
  await page.evaluate((all) => Object.assign(localStorage, all), items);
  await course.open("#lesson=side-effects");
  await expect(badge(course)).toHaveText("Passed");
});

test("a pass does not outlive changed tests", async ({ course, page }) => {
  await pass(course);
  await republish(page, askForXor);
  await expect(badge(course)).toHaveText("New tests: check again");
  await expect(course.lessonsButton).toContainText("0 of");
  await expect(await course.check()).toContainText("Not yet");
  await expect(badge(course)).toHaveCount(0);
});

test("nor does one that was stored without its tests", async ({ course, page }) => {
  await course.open("#lesson=pdll");
  const stored = '{"version":1,"texts":{"patterns":"// mine"},"passed":true,"hintsShown":0}';
  await page.evaluate((items) => Object.assign(localStorage, items), { [key]: stored });
  await page.reload();
  await expect(badge(course)).toHaveText("Passed");
  await republish(page, askForXor);
  await expect(badge(course)).toHaveText("New tests: check again");
  await expect(course.editor("Patterns")).toHaveText("// mine");
});

test("a tab that could not save does not undo another's progress", async ({
  course,
  page,
  context,
}) => {
  await course.open("#lesson=pdll");
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    window.mendStorage = () => Object.assign(Storage.prototype, { setItem });
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await course.write("Input", "// my input");
  await expect(page.getByRole("alert")).toContainText("not being saved");
  await pass(new course.constructor(await context.newPage()));
  await expect(badge(course)).toHaveText("Passed");
  await page.evaluate(() => window.mendStorage());
  await page.getByRole("button", { name: "Show hint 1" }).click();
  expect(JSON.parse(await page.evaluate((name) => localStorage[name], key))).toMatchObject({
    texts: { ir: "// my input", patterns: solution },
    passed: true,
    hintsShown: 1,
  });
});

test("trying a test's input has a way back, and loses nothing", async ({ course, page }) => {
  await course.open("#lesson=pdll");
  await course.write("Input", "// my input");
  await course.check();
  const tryTest = () => course.button("Try it in the editor").first().click();
  await tryTest();
  await expect(course.editor("Input")).toContainText("%both");
  await course.write("Input", "// changed for a moment");
  await course.button("Back to my input").click();
  await expect(course.editor("Input")).toHaveText("// my input");
  await expect(course.editor("Input")).toBeFocused();
  await tryTest();
  await page.reload();
  await expect(course.editor("Input")).toHaveText("// my input");
});

test("a check goes on, and counts, at the next lesson", async ({ course, page }) => {
  // The check cannot end before the engine has arrived.
  let resolve;
  const promise = new Promise((given) => {
    resolve = given;
  });
  await page.route("**/*.wasm", async (route) => {
    await promise;
    await route.continue();
  });
  await page.goto("course.html#lesson=pdll", { waitUntil: "commit" });
  await course.write("Patterns", solution);
  await course.button("Check").click();
  await course.button("Next lesson").click();
  await expect(course.lesson).toContainText("Lesson 6 of");
  await expect(course.region("Feedback")).toHaveCount(0);
  resolve();
  await expect(page.getByRole("alert")).toContainText("“PDLL” has ended. Correct");
  await expect(course.lessonsButton).toContainText("1 of");
  await page.getByRole("link", { name: "Go back to it" }).click();
  await expect(course.region("Feedback")).toContainText("Correct");
});

test("grade reads what a student hands in, of one lesson or of all", async ({
  course,
  page,
}, info) => {
  await pass(course);
  await course.write("Patterns", `${solution}// tidied`);
  await course.button("Next lesson").click();
  await course.button("Hand in").click();
  await expect(page.getByRole("list", { name: "Your answers" })).toContainText(
    /PDLL\s*Edited since it passed.*Folders act first\s*Not begun/,
  );
  await course.button("Download all lessons").click();
  await expect(course.text("Your name")).toBeFocused();
  await course.text("Your name").fill("Student Ö");
  for (const what of ["this lesson", "all lessons"]) {
    const download = await course.download(what);
    await download.saveAs(info.outputPath("class", download.suggestedFilename()));
  }
  expect(await seriousViolations(page, "dialog")).toEqual([]);

  const args = [
    "dist/cli/main.js",
    "grade",
    "pdll",
    info.outputPath("class"),
    "--json",
    "--timeout",
    "300",
  ];
  const { submissions } = JSON.parse(spawnSync(process.execPath, args).stdout);
  const student = "Student Ö";
  expect(submissions).toMatchObject([
    { student, submission: expect.stringMatching(/ - folding.zip$/), status: "unreadable" },
    { student, status: "passed" },
  ]);
  await page.reload();
  await course.button("Hand in").click();
  await expect(course.text("Your name")).toHaveValue(student);
});
