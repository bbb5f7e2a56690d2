import { inflateSync } from "node:zlib";
import { expect, fragmentOf, Playground, test } from "./support/playground.js";

const declare = (name) => `func.func private @${name}()`;
const drafts = (page) => page.getByRole("button", { name: "Edited" });

async function openDraft(playground, index) {
  await playground.button("Examples").click();
  await playground.page.getByRole("button", { name: "Edited" }).nth(index).click();
}

test("edits survive a reload at once, each tab keeping its own", async ({
  playground,
  context,
}) => {
  await playground.open();
  await playground.write("Input", declare("first"));
  await playground.page.reload();
  await expect(playground.output).toContainText("@first");

  const other = new Playground(await context.newPage());
  await other.open();
  await expect(other.output).toContainText("@first");
  await other.write("Input", declare("second"));
  await other.page.reload();
  await playground.write("Input", declare("third"));
  await playground.page.reload();
  await other.page.reload();
  await expect(playground.output).toContainText("@third");
  await expect(other.output).toContainText("@second");

  await other.page.close();
  await openDraft(playground, 1);
  await expect(playground.output).toContainText("@second");
});

test.describe("with a draft open in two tabs", () => {
  let other;
  test.beforeEach(async ({ playground, context }) => {
    await playground.open();
    await playground.write("Input", declare("old"));
    await playground.reload();
    other = new Playground(await context.newPage());
    await other.open();
    await expect(other.output).toContainText("@old");
  });

  /** Leaves both tabs, the idle one last, and lists the drafts in a new one. */
  async function startAgain(busy, idle) {
    const fresh = new Playground(await busy.page.context().newPage());
    await busy.page.goto("about:blank");
    // Each tab has a copy of the storage, which follows a moment later.
    await expect
      .poll(() => idle.page.evaluate(() => JSON.stringify(localStorage)))
      .toContain("@new");
    await idle.page.goto("about:blank");
    await fresh.open();
    await expect(fresh.output).toContainText("@new");
    await fresh.button("Examples").click();
    return drafts(fresh.page);
  }

  test("the idle one's text does not come back", async ({ playground }) => {
    await playground.write("Input", declare("new"));
    await expect(await startAgain(playground, other)).toHaveText([/@new/]);
  });

  test("what was typed in the idle one is kept, as the older draft", async ({ playground }) => {
    await other.write("Input", declare("new"));
    await expect(await startAgain(other, playground)).toHaveText([/@new/, /@old/]);
  });

  test("a deleted draft stays away until it is edited", async ({ playground, page }) => {
    other.page.on("dialog", (dialog) => dialog.accept());
    await other.button("Examples").click();
    await other.page.getByRole("button", { name: /^Delete/ }).press("Enter");
    await expect(other.page.getByRole("button", { name: "Start from nothing" })).toBeFocused();
    await playground.reload();
    await playground.button("Examples").click();
    await expect(page.getByRole("list", { name: "Your work" }).locator("li")).toHaveCount(1);

    await page.keyboard.press("Escape");
    await playground.write("Input", declare("new"));
    await expect(drafts(other.page)).toHaveText([/@new/]);
  });

  test("preferences from both add up", async ({ playground, page }) => {
    for (const [tab, name] of [
      [playground, "Dark"],
      [other, "Projector"],
    ]) {
      await tab.button("Display").click();
      await tab.page.getByRole("radio", { name }).check();
    }
    await expect(page.getByRole("radio", { name: "Projector" })).toBeChecked();
    await page.reload();
    await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
    await expect(page.locator("html")).toHaveCSS("font-size", "22px");
  });
});

test("the first edit asks the browser to keep the storage", async ({
  playground,
  course,
  page,
}) => {
  await page.addInitScript(() => {
    window.requests = 0;
    StorageManager.prototype.persist = async () => ++window.requests > 0;
  });
  await playground.open();
  await playground.button("Examples").click();
  await page.keyboard.press("Escape");
  expect(await page.evaluate(() => requests)).toBe(0);
  await playground.write("Input", declare("mine"));
  await expect.poll(() => page.evaluate(() => requests)).toBe(1);

  await course.open("#lesson=pdll");
  expect(await page.evaluate(() => requests)).toBe(0);
  await course.write("Patterns", "// mine");
  await expect.poll(() => page.evaluate(() => requests)).toBe(1);
});

test("opening an example or a link keeps the work, until it is deleted", async ({
  playground,
  page,
}) => {
  await playground.open();
  await playground.write("Input", declare("mine"));
  await playground.openExample("first-pattern");
  await playground.write("Input", declare("edited_example"));
  await playground.openState({ ir: declare("linked") });
  await expect(playground.output).toContainText("@linked");

  await playground.write("Input", declare("edited_link"));
  await page.reload();
  await expect(playground.output).toContainText("@edited_link");
  await openDraft(playground, 1);
  await expect(playground.output).toContainText("@edited_example");
  await openDraft(playground, 2);
  await expect(playground.output).toContainText("@mine");

  page.on("dialog", (dialog) => dialog.accept());
  await playground.button("Examples").click();
  await playground.button("Delete A first pattern").click();
  await expect(page.getByRole("button", { name: "Edited" })).toHaveCount(2);
});

test("with storage full, it says so and asks before it discards", async ({ playground, page }) => {
  await playground.open();
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(String(size), "x".repeat(size));
      } catch {}
    }
  });
  await playground.write("Input", declare("unsaved"));
  await expect(playground.notice).toContainText("not being saved");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await playground.openExample("first-pattern");
  await asked;
  await expect(playground.output).toContainText("@unsaved");
});

test("stored work that cannot be read is left alone", async ({ playground, page }) => {
  const stored = {
    "mlir-lab/draft/a": "{",
    "mlir-lab/draft/b": '{"version":3}',
    "mlir-lab/preferences": "7",
  };
  await page.addInitScript((items) => window === top && Object.assign(localStorage, items), stored);
  await playground.open();
  await expect(playground.status).toHaveText("Done in 2 steps");
  await playground.button("Examples").click();
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(stored);
});

test("a link holds the whole state and the step", async ({ playground, page, browser }) => {
  await playground.open();
  await playground.text("Title").fill("Größe ✓");
  await playground.button("Options").click();
  await page.getByLabel("Start from the top").check();
  await playground.show("Timeline");
  await playground.button("Next step").click();
  await playground.button("Share").click();
  const link = await playground.text("Link").inputValue();
  const content = JSON.parse(inflateSync(Buffer.from(link.split("#share=")[1], "base64url")));
  expect(content).toMatchObject({
    version: 2,
    view: "timeline",
    step: 2,
    options: { topDown: true },
  });

  const receiver = new Playground(await browser.newPage());
  await receiver.page.goto(link);
  await expect(receiver.region("Details of the step")).toContainText("→ 8 : i32");
  await expect(receiver.text("Title")).toHaveValue("Größe ✓");
  await expect(receiver.page.getByText("Unlike native MLIR: top-down")).toBeVisible();
  await receiver.page.close();
});

test("a bad link gets a message, and the work stays", async ({ playground }) => {
  await playground.open();
  await playground.write("Input", declare("mine"));
  for (const [fragment, message] of [
    [fragmentOf({ ir: declare("cut") }).slice(0, -5), "damaged"],
    ["#share=%%%", "damaged"],
    [fragmentOf({ ir: 7 }), "damaged"],
    [fragmentOf({ options: { maxIterations: -1 } }), "damaged"],
    [fragmentOf({ version: 3 }), "needs a newer playground"],
    [fragmentOf({ ir: " ".repeat(50_000_000) }), "holds too much"],
    [`#share=${"A".repeat(1_000_001)}`, "holds too much"],
    ["#example=none", "does not exist"],
  ]) {
    await playground.open(fragment);
    await expect(playground.notice).toContainText(message);
    await playground.button("Dismiss").click();
  }
  await expect(playground.output).toContainText("@mine");
});
