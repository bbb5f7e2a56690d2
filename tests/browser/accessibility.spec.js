import { seriousViolations } from "./support/axe.js";
import { expect, test } from "./support/playground.js";

/** Brings up each view and dialog in turn. */
async function tour(playground, look) {
  const { page } = playground;
  await playground.openExample("power-of-two");
  for (const view of ["Result", "Run", "Why not?", "Timeline", "Graph", "Generated"]) {
    await playground.show(view);
    await look(view);
  }
  await playground.button("Options").click();
  await page.getByLabel("Remove dead ops").uncheck();
  await playground.write("Script", "// Nothing.");
  await playground.problems.waitFor();
  await look("Options and problems");
  for (const dialog of ["Examples", "Export", "Display", "Share"]) {
    await playground.button(dialog).click();
    await look(dialog, "dialog");
    await page.keyboard.press("Escape");
  }
  await playground.button("Structs").click();
  await playground.region("Packed").waitFor();
  await look("Structs");
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ playground, page }) => {
    await page.emulateMedia({ colorScheme });
    await tour(playground, async (name, part) => {
      expect.soft(await seriousViolations(page, part), name).toEqual([]);
    });
  });
}

for (const [device, viewport, textSize] of [
  ["a phone", { width: 360, height: 740 }, "Normal"],
  ["a projector", { width: 1280, height: 720 }, "Projector"],
]) {
  test(`on ${device} the result shows at once, and no view overflows`, async ({
    playground,
    page,
  }) => {
    await page.setViewportSize(viewport);
    await playground.open();
    await playground.button("Display").click();
    await page.getByRole("radio", { name: textSize }).check();
    await page.keyboard.press("Escape");
    await expect(playground.output.getByText("8", { exact: true })).toBeInViewport();
    await tour(playground, async (name) => {
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      expect.soft(width, name).toBe(viewport.width);
    });
  });
}

test("the chosen theme and text size last", async ({ playground, page }) => {
  await playground.open();
  await playground.button("Display").click();
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.getByRole("radio", { name: "Projector" }).check();
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(page.locator("html")).toHaveCSS("font-size", "22px");
});

test("the keyboard alone opens an example, edits it and steps through it", async ({
  playground,
  page,
}) => {
  const { keyboard } = page;
  const tabTo = async (target) => {
    for (
      let presses = 0;
      !(await target.evaluate((it) => it === document.activeElement));
      presses++
    ) {
      expect(presses).toBeLessThan(40);
      if (await page.locator(".cm-focused").count()) await keyboard.press("Escape");
      await keyboard.press("Tab");
    }
  };
  await playground.open();
  await tabTo(playground.button("Examples"));
  await keyboard.press("Enter");
  await tabTo(page.getByRole("button", { name: "A first pattern" }));
  await keyboard.press("Enter");
  await expect(playground.button("Examples")).toBeFocused();

  await tabTo(playground.editor("Input"));
  await keyboard.press("End");
  await keyboard.insertText(" %unused = arith.negf %x : f32");
  await expect(playground.status).toHaveText("Done in 3 steps");
  await tabTo(page.getByRole("tab", { name: "Result" }));
  await keyboard.press("ArrowRight");
  await keyboard.press("ArrowRight");
  await tabTo(page.getByRole("slider", { name: "Step" }));
  await keyboard.press("End");
  await expect(page.getByText("Step 3 of 3")).toBeVisible();
});
