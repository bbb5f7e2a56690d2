// Which op the views mean, and what they say of it.

import { narrowing } from "../support/narrowing.js";
import { expect, test } from "./support/playground.js";

const timesEight = `Pattern TimesEight {
  let eight = op<arith.constant> {value = attr<"8 : i32">};
  replace op<arith.muli>(x: Value, eight.0) with op<arith.shli>(x, eight);
}`;

const crowded = `func.func @f(%x: i32 loc("a.py":9:1)) -> i32 {
  %c = arith.constant 8 : i32 loc("a.py":4:1)
  %a = arith.muli %x, %c : i32 loc("a.py":1:1) %b = arith.muli %a, %x : i32
  %d = arith.muli %b, %a : i32 loc("a.py":2:1)
  return %d : i32
}`;

const opList = (page) => page.getByRole("combobox", { name: "Op" });
const pickedOp = (page) => opList(page).locator("option:checked");

test("ops are marked where they are written, and two on a line are told apart", async ({
  playground,
  page,
}) => {
  await playground.openState({ ir: crowded, patterns: timesEight, view: "timeline", step: 1 });
  const lit = (kind) => playground.editor("Input").locator(`.mark-${kind}`);
  await expect(lit("match")).toHaveText([
    'arith.constant 8 : i32 loc("a.py":4:1)',
    'arith.muli %x, %c : i32 loc("a.py":1:1)',
  ]);

  await page.getByRole("slider", { name: "Step" }).fill("0");
  await playground.show("Why not?");
  await expect(opList(page).getByRole("option")).toHaveText([
    "Line 3, column 8: arith.muli ✓",
    "Line 3, column 53: arith.muli ✗",
    "Line 4: arith.muli ✗",
  ]);
  const attempts = playground.region("Patterns tried");
  await expect(attempts.getByRole("listitem")).toHaveText([/operand 1 is block argument 0/]);
  await expect(lit("mismatch")).toHaveText("arith.muli %a, %x : i32");

  await playground.text("IR to explain").getByText("%a", { exact: true }).first().click();
  await expect(attempts.getByRole("listitem")).toHaveText([/TimesEight matches/]);
  await expect(attempts.getByRole("row", { name: "x value %x" })).toBeVisible();
});

test("a picked op is kept through edits, steps and a link", async ({ playground, page }) => {
  await playground.openState({ ir: crowded, patterns: timesEight, view: "why-not" });
  await opList(page).selectOption("4");
  await playground.write("Input", `// One.\n// Two.\n${crowded}\n// Three.`);
  await expect(pickedOp(page)).toHaveText("Line 6: arith.muli ✗");

  await playground.button("Next step").click();
  await expect(playground.text("IR to explain").locator(".mark-picked")).toContainText(
    "%2 = arith.muli",
  );
  await playground.button("Previous step").click();

  await playground.button("Share").click();
  const link = page.getByRole("dialog").getByRole("textbox").first();
  await expect(link).toHaveValue(/#share=/);
  const { hash } = new URL(await link.inputValue());
  await page.goto("about:blank");
  await playground.open(hash);
  await expect(pickedOp(page)).toHaveText("Line 6: arith.muli ✗");
});

test("steps whose IR is not valid yet are drawn and explained", async ({ playground, page }) => {
  await playground.openState({ ...narrowing, view: "graph", step: 3 });
  const nodes = (name) => page.getByRole("figure", { name }).getByRole("button");
  await expect(nodes("Before").filter({ hasText: "root" })).toHaveText(/%2 = arith.muli/);
  await expect(nodes("After").filter({ hasText: "new" })).toHaveText(/%4 = arith.muli/);

  await playground.show("Why not?");
  await opList(page).selectOption({ label: "Line 4: arith.trunci ✓" });
  await expect(playground.region("Patterns tried")).toContainText("DropTruncation matches");
  await page.getByRole("slider", { name: "Step" }).fill("1");
  await expect(playground.region("Patterns tried")).toContainText(
    "the type of operand 0 is i32, the pattern asks for i8",
  );
});

test("why not says where `.0` is missing, and who declined", async ({ playground }) => {
  await playground.openState({
    ir: "func.func @f(%x: i32) -> i32 {\n%a = arith.addi %x, %x : i32\n%b = arith.muli %a, %x : i32\nreturn %b : i32 }",
    patterns: `Rewrite halve(x: Value) -> Value;
      Pattern Forgets { let sum = op<arith.addi>; replace op<arith.muli>(sum, x: Value) with x; }
      Pattern Halves => replace op<arith.muli>(x: Value, y: Value) with halve(x);`,
    script: `export default ({ pdl }) => pdl.registerRewriteFunction("halve", () => false);`,
    view: "why-not",
  });
  const attempts = playground.region("Patterns tried").getByRole("button");
  const boxed = playground.editor("Patterns").locator(".mark-mismatch");
  await expect(attempts).toHaveText([/add `\.0`/, /Halves declines.*'halve' declined/]);
  await expect(boxed).toHaveText("sum");
  await expect(playground.editor("Input").locator(".mark-mismatch")).toHaveText(/^arith.muli/);
  await attempts.last().click();
  await expect(boxed).toHaveText("halve(x)");
});

// The constant is used at both ends of a long chain, and so is drawn far from the root.
const chain = Array.from({ length: 12 }, (_, i) => `%v${i + 1} = arith.xori %v${i}, %x : i32`);
const farMatch = `func.func @f(%x: i32) -> i32 {
  %c = arith.constant 8 : i32
  %v0 = arith.addi %x, %c : i32
  ${chain.join("\n")}
  %r = arith.muli %v12, %c : i32
  return %r : i32
}`;

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 360, height: 800 },
]) {
  test(`a graph's caption and match are in view at ${viewport.width} pixels`, async ({
    playground,
    page,
  }) => {
    await page.setViewportSize(viewport);
    const options = { fold: false };
    await playground.openState({
      ir: farMatch,
      patterns: timesEight,
      options,
      view: "graph",
      step: 1,
    });
    for (const [name, count] of [
      ["Before", 2],
      ["After", 1],
    ]) {
      const figure = page.getByRole("figure", { name });
      const marked = figure.locator(".node-root, .node-matched, .node-created");
      await expect(marked).toHaveCount(count);
      for (const part of [figure.locator("figcaption"), ...(await marked.all())]) {
        await expect(part).toBeInViewport({ ratio: 0.99 });
      }
    }
  });
}
