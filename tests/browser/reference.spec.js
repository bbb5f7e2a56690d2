import { seriousViolations } from "./support/axe.js";
import { expect, test } from "./support/playground.js";

test("the API reference is loaded when it is asked for, and leads from a builder to a type", async ({
  playground,
  page,
  context,
}) => {
  const requested = [];
  context.on("request", (request) => requested.push(request.url()));
  await playground.open();
  await playground.button("Display").click();
  await page.getByRole("radio", { name: "Dark" }).check();
  await page.keyboard.press("Escape");
  expect(requested.filter((url) => url.includes("/api/"))).toEqual([]);

  const opened = context.waitForEvent("page");
  await page.getByRole("link", { name: "API reference" }).click();
  const reference = await opened;
  await reference.getByRole("link", { name: "mlir-lab/dialects/arith" }).click();
  await expect(reference.locator("html")).toHaveCSS("color-scheme", "dark");
  const names = reference.getByRole("navigation", { name: "Names" });
  await names.getByRole("link", { name: "muli", exact: true }).click();
  const signature = reference.locator("#muli + pre");
  await expect(signature).toBeInViewport();
  await expect(signature).toContainText("(b: Builder, lhs: ValueLike, rhs: ValueLike");
  await signature.getByRole("link", { name: "Builder", exact: true }).click();
  await expect(reference.getByRole("heading", { name: "Builder", exact: true })).toBeInViewport();
});

test("on a phone the API reference fits, and axe finds nothing serious", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("api/mlir-lab-course.html");
  await expect(page.getByRole("heading", { name: "mlir-lab/course" })).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.getByText("Names", { exact: true }).click();
  expect(await seriousViolations(page)).toEqual([]);
});
