import { execFileSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { vectorLesson } from "../support/lessons.js";
import { test as base, expect, Playground } from "./support/playground.js";
import { serveSite } from "./support/servers.js";

/** Each test has a site and a server of its own, to update and to switch off. */
const test = base.extend({
  worksOffline: true,
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
  ownSite: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "mlir-lab-"));
    const publish = (...lessons) =>
      execFileSync(process.execPath, ["dist/cli/main.js", "site", folder, ...lessons]);
    publish("pdll");
    const site = await serveSite(folder);
    await use({ ...site, folder, publish });
    site.close();
    rmSync(folder, { recursive: true });
  },
  baseURL: ({ ownSite }, use) => use(ownSite.url),
});

const whenStored = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test("after one visit, everything works with the network off", async ({
  playground,
  course,
  ownSite,
  page,
}) => {
  await playground.open();
  await whenStored(page);
  ownSite.close();

  await page.reload();
  await expect(playground.output).toContainText("value = 8");
  await playground.openExample("ods-includes");
  await playground.show("Graph");
  await expect(page.locator(".node").first()).toBeVisible();
  await playground.openExample("build-loop");
  await expect(playground.status).toHaveText(/^Done/);
  await playground.openExample("drr-rules");
  await playground.show("Result");
  await expect(playground.output).toContainText("list.sort %arg0");
  await playground.show("Reference");
  await expect(page.getByRole("article", { name: "list.sort" })).toBeVisible();
  await course.open("?from=mail");
  await expect(await course.check()).toContainText("Not yet");
});

test("a lesson's pictures and closing sections are there, also offline", async ({
  course,
  ownSite,
  page,
}, info) => {
  const lesson = info.outputPath("03-größe");
  cpSync("tests/course/version-1/negation", lesson, { recursive: true });
  cpSync("web/playground/icon.svg", join(lesson, "ops & values.svg"));
  const text = readFileSync(join(lesson, "lesson.md"), "utf8");
  writeFileSync(join(lesson, "lesson.md"), `${text}\n## Reading\n![A map](<ops & values.svg>)`);
  ownSite.publish(lesson, "--no-solutions", "--timeout", "300");
  await course.open();
  await whenStored(page);
  ownSite.close();
  await page.reload();
  await expect(course.lesson.getByRole("heading", { name: "Reading" })).toBeVisible();
  await course.lesson.getByRole("img", { name: "A map" }).evaluate((image) => image.decode());
  await expect(course.lesson).not.toContainText("One op is left");
});

test("the whole course works offline, once a lesson has fetched the full engine", async ({
  course,
  ownSite,
  page,
}) => {
  ownSite.publish();
  await course.liftTimeLimit();
  await course.open("#lesson=bufferization");
  await whenStored(page);
  await expect.poll(() => keptEngines(page)).toHaveLength(1);
  ownSite.close();
  await page.reload();
  await course.open("#lesson=compiler");
  await course.lesson.getByRole("img").evaluate((image) => image.decode());
  const solution = "web/lessons/39-compiler/solution";
  for (const name of readdirSync(solution)) {
    await course.writeFile(name, readFileSync(join(solution, name), "utf8"));
  }
  await expect(await course.check()).toContainText("Correct");
});

test("an update waits until it is asked for, then takes every tab with its work", async ({
  course,
  ownSite,
  page,
  context,
}) => {
  await course.open();
  await whenStored(page);
  await course.write("Patterns", "// my answer");
  const other = new Playground(await context.newPage());
  await other.open();

  ownSite.publish("pdll", "folding");
  await page.reload();
  await course.button("Update").waitFor();
  await page.reload();
  await expect(course.lesson).toContainText("Lesson 1 of 1");

  await other.write("Input", "// my draft");
  const reloaded = other.page.waitForEvent("load");
  await course.button("Update").click();
  await expect(course.lesson).toContainText("Lesson 1 of 2");
  await expect(course.editor("Patterns")).toHaveText("// my answer");
  await reloaded;
  await expect(other.editor("Input")).toHaveText("// my draft");
});

const keptEngines = (page) =>
  page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(stores.map((store) => store.keys()));
    return requests.flat().flatMap(({ url }) => /mlir-lab-full.*/.exec(url) ?? []);
  });

test.describe("the full engine", () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test("is not stored for a visitor who has not needed it", async ({
    playground,
    ownSite,
    page,
  }) => {
    const downloads = [];
    ownSite.server.on("request", ({ url }) => downloads.push(url));
    await playground.open();
    await whenStored(page);
    expect(downloads.filter((url) => url.endsWith(".wasm") && url.includes("full"))).toEqual([]);
    ownSite.close();
    await playground.openExample("affine-tiling");
    await expect(page.getByText("full engine could not be loaded")).toContainText("no connection");
  });

  test("works offline once fetched, even by the first job of a first visit", async ({
    playground,
    ownSite,
    page,
  }) => {
    await playground.openExample("affine-tiling");
    await whenStored(page);
    await expect.poll(() => keptEngines(page)).toHaveLength(1);
    ownSite.close();
    await playground.reload();
    await playground.openExample("tensors-to-llvm");
    await expect(playground.output).toContainText("llvm.func @add");
  });

  test("is replaced by an update, for those who had it", async ({ playground, ownSite, page }) => {
    await playground.openExample("affine-tiling");
    await whenStored(page);
    await expect.poll(() => keptEngines(page)).toHaveLength(1);

    const [[before], after] = [await keptEngines(page), "mlir-lab-full-newer.wasm"];
    const [worker, assets] = ["service-worker.js", "assets"].map((it) => join(ownSite.folder, it));
    renameSync(join(assets, before), join(assets, after));
    writeFileSync(worker, readFileSync(worker, "utf8").replace(before, after));
    await playground.reload();
    await playground.button("Update").waitFor();
    expect(await keptEngines(page)).toEqual([before, after]);
    await expect(playground.output).toContainText("step 16");

    const reloaded = page.waitForEvent("load");
    await playground.button("Update").click();
    await reloaded;
    await expect.poll(() => keptEngines(page)).toEqual([after]);
  });

  test("comes for a lesson whose tests need it", async ({ course, ownSite, page }, info) => {
    for (const [name, text] of Object.entries(vectorLesson)) {
      const file = join(info.outputPath("vectors"), name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    }
    ownSite.publish(info.outputPath("vectors"), "--timeout", "300");
    await course.open();
    await whenStored(page);
    expect(await keptEngines(page)).toEqual([]);
    await expect(await course.check()).toContainText("should contain 'vector.broadcast'");
    await expect.poll(() => keptEngines(page)).toHaveLength(1);

    ownSite.close();
    await page.reload();
    await course.write("Script", vectorLesson["solution/script.js"]);
    await expect(await course.check()).toContainText("Correct");
  });
});
