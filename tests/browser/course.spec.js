import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { seriousViolations } from "./support/axe.js";
import { expect, test } from "./support/playground.js";

const lessons = fileURLToPath(new URL("../../web/lessons", import.meta.url));

async function writeFiles(course, ...path) {
  const folder = join(lessons, ...path);
  for (const name of readdirSync(folder)) {
    await course.writeFile(name, readFileSync(join(folder, name), "utf8"));
  }
}

test("a student works through the whole course", async ({ course, page }) => {
  test.slow();
  await course.liftTimeLimit();
  await course.open();
  const folders = readdirSync(lessons);
  for (const [index, folder] of folders.entries()) {
    await expect(course.lesson).toContainText(`Lesson ${index + 1} of ${folders.length}`);
    for (const picture of await course.lesson.getByRole("img").all()) {
      await picture.evaluate((image) => image.decode());
    }
    await expect(await course.check(), folder).toContainText("Not yet");
    await writeFiles(course, folder, "solution");
    await expect(await course.check(), folder).toContainText("Correct");
    if (index + 1 < folders.length) await page.getByRole("link", { name: /^Next: / }).click();
  }
  await page.reload();
  await expect(course.lessonsButton).toContainText(`${folders.length} of ${folders.length} passed`);
});

test("a wrong answer gets the diff and the reason, and its test can be tried", async ({
  course,
}) => {
  await course.open("#lesson=pdll");
  await course.write(
    "Patterns",
    "Pattern Absorb => replace op<arith.ori>(x: Value, op<arith.andi>(x, _: Value).0) with x;",
  );
  const feedback = await course.check();
  await expect(feedback).toContainText("Not yet: 3 of 4 tests passed");
  await expect(feedback).toContainText("Pattern 'Absorb' does not match", { ignoreCase: true });
  await expect(feedback.locator(".line-extra").first()).toContainText(/^\+ .*arith\.andi/);
  await course.button("Try it in the editor").click();
  await expect(course.editor("Input")).toContainText("arith.andi %y, %x");
  await course.write("Patterns", "");
  await expect(feedback).toContainText("You have edited since");
});

test("answers, hints and passes survive a reload, which resumes the course", async ({
  course,
  page,
}) => {
  await course.open();
  await writeFiles(course, "01-ops-and-values", "solution");
  await course.editor("Input").press("ControlOrMeta+Enter");
  await page.getByRole("link", { name: /^Next: / }).click();
  await expect(course.lesson).toContainText("Lesson 2 of");
  await page.getByRole("button", { name: "Show hint 1" }).click();
  await course.write("Input", "// half done");

  await page.goto("course.html");
  await expect(course.editor("Input")).toHaveText("// half done");
  await expect(page.getByRole("list", { name: "Hints" }).locator("> li")).toHaveCount(1);
  await expect(course.lessonsButton).toContainText("1 of");
  page.once("dialog", (dialog) => dialog.accept());
  await course.button("Start over").click();
  await expect(course.editor("Input")).toContainText("func.func");
});

test("two tabs at one lesson show the same answer", async ({ course, context }) => {
  await course.open("#lesson=pdll");
  const other = new course.constructor(await context.newPage());
  await other.open("#lesson=pdll");
  await other.write("Patterns", "// from the other tab");
  await expect(course.editor("Patterns")).toHaveText("// from the other tab");
});

test("progress of version 1 is read, and that of a later version is left alone", async ({
  course,
  page,
}) => {
  const key = (id) => `mlir-lab/progress/some/course/${id}`;
  const later = '{"version":3,"answers":[]}';
  const stored = {
    [key("pdll")]: '{"version":1,"texts":{"patterns":"// mine"},"passed":true,"hintsShown":2}',
    [key("folding")]: later,
  };
  await course.open();
  await page.evaluate((items) => Object.assign(localStorage, items), stored);
  await course.open("#lesson=pdll");
  await expect(course.editor("Patterns")).toHaveText("// mine");
  await expect(course.lesson).toContainText("Passed");
  await expect(course.button("No more hints")).toBeVisible();

  await course.button("Next lesson").click();
  await expect(course.lesson).toContainText("Lesson 6 of");
  await course.write("Patterns", "// new");
  await expect(page.getByRole("alert")).toContainText("not being saved");
  expect(await page.evaluate((name) => localStorage[name], key("folding"))).toBe(later);
});

test("a script that loops ends the check, and the next check works", async ({ course, page }) => {
  await page.addInitScript(() => {
    if (window === top) localStorage["mlir-lab/preferences"] = '{"version":1,"timeLimit":5}';
  });
  await course.open("#lesson=constraints");
  await course.write("Script", "for (;;);");
  await expect(await course.check()).toContainText("stopped at the time limit");
  // As from another tab, so that a busy machine has time for the solution.
  await page.evaluate((key) => {
    localStorage[key] = '{"version":1,"timeLimit":600}';
    dispatchEvent(new StorageEvent("storage", { key }));
  }, "mlir-lab/preferences");
  await writeFiles(course, "11-constraints", "solution");
  await expect(await course.check()).toContainText("Correct");
});

test("a lesson's text is never markup", async ({ course, page }) => {
  const markup = `<img src=x onerror="alert(1)"> [link](javascript:alert(1))`;
  const files = {
    "lesson.json": '{ "version": 1, "edit": ["input.mlir"] }',
    "lesson.md": `# ${markup}\n${markup}\n\`\`\`mlir\n${markup}\n\`\`\`\n## Task\n${markup}`,
    "starter/input.mlir": "",
    "tests.mlir": "// @test A\n// @contains module",
  };
  const json = { version: 1, lessons: [{ folder: "größe", files }] };
  await page.route("**/lessons.json", (route) => route.fulfill({ json }));
  await course.open("#lesson=größe");
  await expect(course.lesson.getByText(markup)).toHaveCount(4);
  await expect(course.lesson.locator("img, a")).toHaveCount(0);
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("an unknown lesson, and a damaged course, get a message", async ({ course, page }) => {
  await course.open("#lesson=nope");
  await expect(page.getByRole("alert")).toContainText("does not have");
  await page.route("**/lessons.json", (route) => route.fulfill({ json: { version: 2 } }));
  await page.reload();
  await expect(page.getByRole("status")).toContainText("version 2 of the format");
});

for (const [width, height] of [
  [1280, 800],
  [1200, 600],
]) {
  test(`feedback, result and problems keep apart at ${width} by ${height}`, async ({
    course,
    page,
  }) => {
    await page.setViewportSize({ width, height });
    await course.open("#lesson=convergence");
    const feedback = await course.check();
    const panel = page.getByRole("tabpanel");
    const parts = [feedback, page.getByRole("tablist"), panel, course.problems, course.status];
    const boxes = await Promise.all(parts.map((part) => part.boundingBox()));
    const edges = [...boxes.flatMap(({ y, height }) => [y, y + height]), height].map(Math.round);
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    expect(await panel.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
  });
}

test("a result that lacks a text is shown", async ({ course }) => {
  await course.open("#lesson=constant-folding");
  await expect((await course.check()).getByRole("figure").first()).toContainText(
    /Your result.*value = 5 : i32/s,
  );
});

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 360],
]) {
  test(`axe finds nothing serious in the ${colorScheme} course`, async ({ course, page }) => {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await course.open("#lesson=pdll");
    await page.getByRole("button", { name: "Show hint 1" }).click();
    await course.lesson.getByText("Solution", { exact: true }).click();
    await expect(await course.check()).toContainText("Not yet");
    expect(await seriousViolations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    await course.lessonsButton.click();
    expect(await seriousViolations(page, "dialog")).toEqual([]);
  });
}

test("an answer in the Dialect editor is kept, and Start over brings the starter back", async ({
  course,
  page,
}) => {
  const files = {
    "lesson.md": "# A dialect\n\n## Task\nDefine d.op.",
    "lesson.json": '{ "version": 1, "edit": ["dialect.mlir"] }',
    "starter/input.mlir": '"d.op"() : () -> ()',
    "starter/dialect.mlir": "irdl.dialect @d {}",
    "tests.mlir": '// @test A\n// @contains d.op\n"d.op"() : () -> ()',
  };
  const json = { version: 1, lessons: [{ folder: "dialect", files }] };
  await page.route("**/lessons.json", (route) => route.fulfill({ json }));
  await course.open();
  await course.write("Dialect", "irdl.dialect @d { irdl.operation @op {} }");
  await course.reload();
  await expect(course.output).toContainText('"d.op"');
  await expect(course.button("Add a file")).toHaveCount(0);
  page.once("dialog", (dialog) => dialog.accept());
  await course.button("Start over").click();
  await expect(course.editor("Dialect")).toHaveText("irdl.dialect @d {}");
});

test("the list of lessons has the course's parts", async ({ course, page }) => {
  await course.open("#lesson=loops");
  await expect(course.lesson).toContainText("Lesson 20 of 40 · Control flow and meaning");
  await course.lessonsButton.click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("heading", { level: 3 })).toHaveCount(5);
  const third = dialog.locator("section").nth(2).getByRole("link");
  await expect(third).toHaveText([/^19/, /^20Loops/, /^21/, /^22/]);
});

test("each of a lesson's files is kept by itself, and only those to edit can be", async ({
  course,
  page,
}) => {
  const key = "mlir-lab/progress/some/course/compiler";
  const sample = readFileSync("tests/course/version-2/progress.json", "utf8");
  await course.open();
  await page.evaluate((items) => Object.assign(localStorage, items), { [key]: sample });
  await course.open("#lesson=compiler");
  await expect(course.editor("Dialect")).toHaveText("// my ops");
  await expect(course.passes).toHaveText("builtin.module(cse)");
  await course.button("TuneTypes.td").click();
  await expect(course.editor("Dialect")).toContainText("def Tune_Melody");
  await expect(course.editor("Dialect")).toHaveAttribute("aria-readonly", "true");

  await course.writeFile("patterns.td", "// my rule");
  const { texts, ...rest } = JSON.parse(sample);
  expect(JSON.parse(await page.evaluate((name) => localStorage[name], key))).toEqual({
    ...rest,
    texts: { ...texts, patterns: "// my rule" },
  });
  page.once("dialog", (dialog) => dialog.accept());
  await course.button("Start over").click();
  await expect(course.passes).toHaveText("builtin.module(lower-tune)");
  await page.reload();
  await expect(course.editor("Dialect")).toContainText("include");
});

test("a lesson shows its driver and passes, and the run of its program", async ({
  course,
  page,
}) => {
  await course.open("#lesson=partial-conversion");
  await expect(course.region("Driver and passes")).toHaveText("Driverpartial conversion");
  await course.open("#lesson=side-effects");
  await expect(course.region("Driver and passes")).toHaveText("Passesbuiltin.module(cse)");
  await course.open("#lesson=loops");
  // Five doublings of 1.
  await expect(page.getByRole("tabpanel")).toContainText("32");
});
