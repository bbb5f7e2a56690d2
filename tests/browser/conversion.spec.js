import { readFileSync } from "node:fs";
import { seriousViolations } from "./support/axe.js";
import { expect, test } from "./support/playground.js";

const list = (page, name) => page.getByRole("list", { name, exact: true });
const treeOf = (page) => list(page, "Legalization tree");
const driverOf = (page) => page.getByRole("combobox", { name: "Driver" });
const signsOf = (playground) => playground.region("Input").locator(".cm-signs .cm-gutterElement");
const cursorLine = (editor) => editor.locator(".cm-activeLine");

const converting = (ir, options, rest) => ({
  version: 2,
  ir,
  options: { allowUnregisteredDialects: true, ...options },
  view: "conversion",
  ...rest,
});

test("a conversion is set up with no script, and says what is not legal", async ({
  playground,
  page,
}) => {
  await playground.openExample("lowering");
  await expect(page.getByRole("tab", { name: "Conversion" })).toHaveCount(0);
  await driverOf(page).selectOption("partial conversion");
  await playground.text("Illegal").pressSequentially("geometry");
  await playground.text("Legal").pressSequentially("arith, func.return");
  await expect(playground.text("Legal")).toHaveValue("arith, func.return");
  await playground.show("Conversion");
  await expect(page.getByText("Partial conversion failed")).toBeVisible();
  await expect(playground.problems).toContainText("adding math to the playground's “Legal”");

  await playground.text("Legal").press("End");
  await page.keyboard.type(" math");
  await expect(page.getByText("Partial conversion succeeded")).toBeVisible();
  await playground.show("Result");
  await expect(playground.text("Legal")).toHaveValue("arith, func.return, math");
  await expect(playground.output).toContainText("math.sqrt");

  await driverOf(page).selectOption("greedy");
  await expect(playground.problems).toContainText(
    "choose a conversion as the playground's “Driver”",
  );
  await playground.text("Legal").clear();
  await playground.text("Illegal").clear();
  await expect(playground.problems).toHaveCount(0);
});

test("the input's ops are marked while the view is shown", async ({ playground, page }) => {
  await playground.openExample("partial-conversion");
  await expect(signsOf(playground)).toHaveText(["✓", "✗", "✗", "?", "✓"]);
  await expect(playground.editor("Input").locator(".mark-unknown")).toContainText("math.sqrt");
  await expect(list(page, "Ops of the input").getByRole("listitem").first()).toContainText(
    /illegal.*shade.square.*input.mlir:2.*dialect 'shade'/,
  );
  await expect(treeOf(page)).toContainText(
    /SquareAsTimes is applied.*creates shade.times.*LowerTimes is applied.*creates arith.mulf/,
  );
  await expect(treeOf(page)).toContainText(/math.sqrt.*unknown\s*stays/);

  // The module that the text implies is now unknown, and must not mark the first line.
  await playground.text("Legal").fill("func, arith");
  await expect(page.getByText("2 unknown")).toBeVisible();
  await expect(signsOf(playground).first()).toHaveText("✓");
  await playground.show("Result");
  await expect(signsOf(playground)).toHaveCount(0);
});

test("the tree of a failure leads to the op and to the check, by keyboard", async ({
  playground,
  page,
}) => {
  await playground.openExample("failed-conversion");
  const tree = treeOf(page);
  await expect(tree).toContainText(
    /wave.power.*fails.*PowerAsMix is applied, then rolled back.*LowerMix does not match.*f64/,
  );

  await tree.getByRole("button", { name: "wave.power" }).press("Enter");
  await expect(tree).not.toContainText("PowerAsMix");
  await page.keyboard.press("Space");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(playground.editor("Input")).toBeFocused();
  await expect(cursorLine(playground.editor("Input"))).toContainText("wave.power");

  await tree.getByRole("button", { name: "patterns.pdll" }).last().press("Enter");
  await expect(cursorLine(playground.editor("Patterns"))).toContainText('type<"f64">');
});

test("steps that are rolled back are marked", async ({ playground, page }) => {
  await playground.openExample("failed-conversion");
  await playground.show("Result");
  await playground
    .region("What happened")
    .getByRole("button", { name: "PowerAsMix rolled back" })
    .click();
  await expect(page.locator(".step-heading")).toContainText(/PowerAsMix\s*rolled back/);
  await playground.show("Why not?");
  await expect(page.getByRole("tabpanel")).toContainText("in the middle of a conversion");
  await playground.show("Graph");
  await playground.button("Next step").click();
  await expect(page.locator(".step-heading")).toContainText("Rollback");
  await expect(playground.text("Changes").getByRole("deletion")).toContainText("wave.mix");
});

test("a cast names the two ops that disagree, whether it is left over or missing", async ({
  playground,
  page,
}) => {
  const disagreement =
    /arith.addi gives i64.*input.mlir:2.*money.print needs !money.cents.*input.mlir:3/;
  await playground.openExample("type-conversion");
  await expect(list(page, "Casts left over")).toContainText(disagreement);
  await list(page, "Casts left over").getByRole("button").last().click();
  await expect(cursorLine(playground.editor("Input"))).toContainText("money.print");

  const script = readFileSync(
    new URL("../../web/playground/examples/type-conversion/script.js", import.meta.url),
    "utf8",
  );
  await playground.write("Script", script.replace("addSource", "addTarget"));
  await expect(list(page, "The cast that is missing")).toContainText(
    /gives i64.*money.print needs/,
  );
});

test("a pass that fails after the conversion is not blamed on it", async ({ playground, page }) => {
  const ir = '"a.b"() : () -> ()';
  const script = `export default ({ ctx }) => ctx.registerPass("refuse", () => { throw new Error("no"); });`;
  await playground.openState(
    converting(ir, { driver: "partial" }, { script, pipeline: "builtin.module(refuse)" }),
  );
  await expect(playground.status).toContainText("Failed");
  await expect(page.getByText("Partial conversion succeeded")).toBeVisible();
  await driverOf(page).selectOption("full conversion");
  await expect(page.getByText("Full conversion failed")).toBeVisible();
});

test("of very many ops, the one that fails comes first, and the rest are counted", async ({
  playground,
  page,
}) => {
  const ir = `${'"a.fine"() : () -> ()\n'.repeat(5000)}"a.<b>bad</b>"() : () -> ()`;
  await playground.liftTimeLimit();
  await playground.openState(
    converting(ir, { driver: "partial", legal: ["builtin"], illegal: ["a.<b>bad</b>"] }),
  );
  await expect(treeOf(page).getByRole("listitem").first()).toContainText(
    /a.<b>bad<\/b>.*fails.*input.mlir:5001/,
  );
  await expect(treeOf(page)).toContainText("and 4,901 more");
  await expect(list(page, "Ops of the input")).toContainText("and 4,992 more");
});

test("the driver and its names are kept, shared and exported", async ({ playground, page }) => {
  const expectSettings = async () => {
    await expect(driverOf(page)).toHaveValue("partial");
    await expect(playground.text("Legal")).toHaveValue("builtin, func, arith");
    await expect(playground.text("Illegal")).toHaveValue("shade, scf.for");
  };
  await playground.openExample("partial-conversion");
  await playground.text("Illegal").fill("shade,scf.for");
  await playground.settle();
  await playground.reload();
  await expectSettings();

  await playground.button("Export").click();
  await expect(page.getByRole("dialog")).toContainText(
    "--driver partial --legal builtin,func,arith --illegal shade,scf.for",
  );
  const saved = [];
  for (const name of ["playground.json", "rewrite.mjs", "input.mlir"]) {
    saved.push([name, readFileSync(await (await playground.download(name)).path(), "utf8")]);
  }
  await page.keyboard.press("Escape");
  await playground.button("Share").click();
  const link = await page.getByRole("dialog").getByRole("textbox").first().inputValue();
  await page.keyboard.press("Escape");

  for (const file of saved) {
    await playground.openExample("first-pattern");
    await playground.openFiles(file);
    await expectSettings();
  }
  await playground.openExample("first-pattern");
  await playground.open(new URL(link).hash);
  await expectSettings();
  await expect(treeOf(page)).toBeVisible();
});

test("a link whose names would not survive the command line is refused", async ({ playground }) => {
  await playground.openState(converting("", { driver: "full", legal: ["arith,func"] }));
  await expect(playground.notice).toContainText("This link is damaged");
});

for (const colorScheme of ["light", "dark"]) {
  test(`the view is accessible, and fits a phone, in ${colorScheme}`, async ({
    playground,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await playground.openExample("partial-conversion");
    expect(await seriousViolations(page)).toEqual([]);
    await page.setViewportSize({ width: 360, height: 740 });
    await playground.openExample("failed-conversion");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
}
