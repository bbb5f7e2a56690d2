import { expect, test } from "./support/playground.js";

const completions = (page) =>
  page.getByRole("listbox", { name: "Completions" }).locator(".cm-completionLabel");

test("op names are completed, those of one's own dialect too", async ({ playground, page }) => {
  await playground.open();
  await playground.write("Input", "%0 = ");
  await page.keyboard.type("arith.mul");
  await expect(completions(page).filter({ hasText: /^arith\.mul[fi]$/ })).toHaveCount(2);
  await completions(page).getByText("arith.muli", { exact: true }).click();
  await expect(playground.editor("Input")).toHaveText("%0 = arith.muli");

  await playground.write("Patterns", "Pattern => erase ");
  await page.keyboard.type("op<myint.");
  await expect(completions(page)).toHaveText(["myint.add", "myint.constant"]);
});

test("a name that was typed while the completions loaded is completed", async ({
  playground,
  page,
}) => {
  await playground.open();
  await playground.write("Input", "%0 = ");
  const held = new Promise((resolve) => page.route("**/op-assistance*", resolve, { times: 1 }));
  await page.keyboard.type("a");
  const request = await held;
  await page.keyboard.type("rith.addu");
  await playground.settle();
  await request.continue();
  await expect(completions(page).first()).toHaveText("arith.addui_extended");
});

test("the script's API is completed, with its documentation", async ({ playground, page }) => {
  await playground.open();
  await playground.write("Script", 'import * as arith from "mlir-lab/dialects/arith";\n');
  await page.keyboard.type("rewriter.replaceO");
  await expect(completions(page).first()).toHaveText("replaceOp");
  await expect(page.locator(".cm-completionInfo")).toContainText("Redirects the uses of op");
  await page.keyboard.type("p; arith.addf");
  await expect(completions(page).first()).toHaveText("addf");
  await page.keyboard.type("; IntegerType.getSignl");
  await expect(completions(page)).toHaveText(["getSignless"]);
});

test("hooks are completed and documented, each where it may be given", async ({
  playground,
  page,
}) => {
  await playground.open();
  for (const [adder, typed, hook, documentation] of [
    ["addOpHooks", "evalu", "evaluate", "What the op computes when a program runs"],
    ["addTypeHooks", "repres", "representation", "The type that holds its values"],
    ["addDialectHooks", "lower", "lowering", "Gives ops that have no"],
  ]) {
    await playground.write("Script", `registry.${adder}("a.b", { verify() {}, });`);
    for (const _ of "});") await page.keyboard.press("ArrowLeft");
    await page.keyboard.type(typed);
    await expect(completions(page).first()).toHaveText(hook);
    await completions(page).first().click();
    await page.keyboard.press("F1");
    await expect(page.locator(".cm-tooltip:not(.cm-tooltip-autocomplete)")).toContainText(
      documentation,
    );
  }
});

/** A list ignores keys in its first 75 ms. */
async function whenListIsReady(page) {
  await completions(page).first().waitFor();
  await page.waitForTimeout(100);
}

test("Enter ends the line, unless a completion was chosen", async ({ playground, page }) => {
  await playground.open();
  for (const [title, word] of [
    ["Input", "scf.yield"],
    ["Script", "op.result"],
    ["Script", "Integer"],
  ]) {
    await playground.write(title, " ");
    await page.keyboard.type(word);
    await whenListIsReady(page);
    await page.keyboard.press("Enter");
    await expect(playground.editor(title).locator(".cm-line")).toHaveText([word, ""]);
  }

  await playground.write("Input", " ");
  await page.keyboard.type("arith.addu");
  await whenListIsReady(page);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect(playground.editor("Input").locator(".cm-line")).toHaveText(["arith.addui_extended"]);
});

test("completing a name imports it, once", async ({ playground, page }) => {
  await playground.open();
  await playground.write("Script", "const Module = 1;\n");
  for (const start of ["IntegerAtt", "FloatAtt", "IntegerAtt", "arit", "StringAttr.ge", "Modul"]) {
    await page.keyboard.type(start);
    await whenListIsReady(page);
    await page.keyboard.press("Tab");
    await page.keyboard.type(";");
  }
  await expect(playground.editor("Script").locator(".cm-line")).toHaveText([
    'import { IntegerAttr, FloatAttr, StringAttr } from "mlir-lab";',
    'import * as arith from "mlir-lab/dialects/arith";',
    "const Module = 1;",
    "IntegerAttr;FloatAttr;IntegerAttr;arith;StringAttr.get;Module;",
  ]);
});

test("ODS's documentation shows on hover and on F1", async ({ playground, page }) => {
  await playground.openExample("first-pattern");
  await playground.editor("Input").getByText("arith.negf").hover();
  await expect(page.locator(".cm-documentation")).toContainText("floating point negation");
  await playground.editor("Patterns").getByText("arith.addf").click();
  await page.mouse.move(0, 0);
  await page.keyboard.press("F1");
  await expect(page.locator(".cm-documentation")).toContainText(
    "floating point addition operation",
  );
});

test("each language is highlighted", async ({ playground }) => {
  await playground.open();
  for (const [title, token] of [
    ["Input", '"myint.add"'],
    ["Patterns", "replace"],
    ["Script", "export"],
  ]) {
    const editor = playground.editor(title);
    const plain = await editor.evaluate((element) => getComputedStyle(element).color);
    await expect(editor.getByText(token, { exact: true }).first()).not.toHaveCSS("color", plain);
  }
});

test.describe("a missing callback offers its stub, which runs", () => {
  const ir = "func.func @f(%x: i32) -> i32 { %0 = arith.muli %x, %x : i32\n return %0 : i32 }";
  const pdll =
    "Constraint small(new: Value, y: Value); Pattern { let r = op<arith.muli>(x: Value, y: Value); small(x, y); replace r with x; }";
  const pdl = `pdl.pattern : benefit(1) { %x = operand\n %mul = operation "arith.muli"(%x, %x : !pdl.value, !pdl.value)
    rewrite %mul with "small"(%x : !pdl.value) }`;
  const kept = 'console.log("kept")';
  const constraint = 'registerConstraintFunction("small", (arg0, y) =>';

  for (const [name, state, stub] of [
    ["with no script", { patterns: pdll }, constraint],
    [
      "in a function that lacks pdl",
      { patterns: pdll, script: `export default function ({ ctx }) { ${kept} }` },
      constraint,
    ],
    [
      "beside an arrow with no body",
      { patterns: pdll, script: `export default () => ${kept};` },
      constraint,
    ],
    [
      "for PDL",
      { patterns: pdl, patternLanguage: "pdl" },
      'registerRewriteFunction("small", (rewriter, mul, x) =>',
    ],
  ]) {
    test(name, async ({ playground }) => {
      await playground.openState({ ir, ...state });
      await playground.button("Write a stub for small").click();
      await expect(playground.editor("Script")).toContainText(stub);
      await expect(playground.editor("Script")).toBeFocused();
      await expect(playground.status).toHaveText("Done; nothing to rewrite");
      if (state.script) await expect(playground.console).toContainText("kept");
    });
  }
});

test("IRDL's types are completed and listed, even if it does not load", async ({
  playground,
  page,
}) => {
  const dialect = "irdl.dialect @d {\n  irdl.type @box\n  // irdl.type @bag\n  nonsense\n}";
  await playground.openState({ dialect });
  await playground.write("Input", "!t = ");
  await page.keyboard.type("!d.b");
  await expect(completions(page)).toHaveText(["!d.box"]);
  await playground.show("Reference");
  await expect(page.getByRole("article")).toHaveText([/!d.box.*dialect.mlir:2/]);
});
