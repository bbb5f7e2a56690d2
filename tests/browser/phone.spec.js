import { expect, test } from "./support/playground.js";

const lines = (count) => Array.from({ length: count }, (_, i) => `func.func private @f${i}()`);

test.describe("on an upright phone", () => {
  test.use({ viewport: { width: 360, height: 740 } });

  test("the editor stays put, whatever the result", async ({ playground }) => {
    const top = () =>
      playground.region("Input").evaluate((it) => it.getBoundingClientRect().top + scrollY);
    await playground.open();
    for (const view of ["Result", "Timeline"]) {
      await playground.show(view);
      const before = await top();
      for (const text of ["nonsense", lines(40).join("\n"), "// nothing"]) {
        await playground.write("Input", text);
        await playground.settle();
        expect(await top(), `${view}: ${text}`).toBe(before);
      }
    }
  });

  test("a draft can be named, and is listed with its own lines", async ({ playground, page }) => {
    await playground.open();
    await playground.text("Title").fill("Homework");
    await playground.editor("Script").press("ControlOrMeta+End");
    await page.keyboard.insertText("// my remark");
    await playground.button("Examples").click();
    const draft = page.getByRole("button", { name: /^Homework/ });
    await expect(draft.locator("code")).toHaveText(["// my remark"]);
  });
});

for (const viewport of [
  { width: 667, height: 331 },
  { width: 844, height: 390 },
]) {
  test(`sideways at ${viewport.width} px, ten lines show beside the result`, async ({
    playground,
    page,
  }) => {
    await page.setViewportSize(viewport);
    await playground.openState({ ir: lines(12).join("\n"), patterns: "// A", script: "// B" });
    await playground.region("Input").evaluate((it) => it.scrollIntoView());
    for (const line of [0, 9]) {
      await expect(playground.editor("Input").locator(".cm-line").nth(line)).toBeInViewport();
    }
    await expect(playground.output.locator(".cm-line").first()).toBeInViewport();
    await expect(playground.status).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  });
}
