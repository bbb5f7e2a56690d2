import { expect, test } from "./support/playground.js";

test("the timeline shows each step's diff, match, bindings and calls", async ({
  playground,
  page,
}) => {
  await playground.open();
  await playground.show("Timeline");
  const changes = playground.text("Changes");
  const details = playground.region("Details of the step");
  await expect(page.getByText("Step 1 of 2")).toBeVisible();
  await expect(page.locator(".step-heading")).toContainText("Pattern FoldAdd rewrote myint.add");
  await expect(changes.getByRole("deletion")).toHaveText([
    /myint.add"\(%0, %1\)/,
    /myint.add"\(%2, %1\)/,
  ]);
  await expect(changes.getByRole("insertion")).toHaveText([
    /value = 5 : i32/,
    /myint.add"\(%4, %1\)/,
  ]);
  await expect(page.locator(".cm-signs .cm-gutterElement")).toHaveText(["−", "−", "+", "+"]);
  await expect(details).toContainText("add_fold(2 : i32, 3 : i32) → 5 : i32");
  await expect(details.getByRole("row", { name: "b attribute 3 : i32" })).toBeVisible();

  const lit = (editor) => editor.locator(".cm-line:has(.mark-match)");
  await expect(lit(changes)).toHaveText([/value = 2/, /value = 3/, /myint.add/]);
  await expect(lit(playground.editor("Input"))).toHaveText([/^%a/, /^%b/, /^%sum/]);
  await expect(lit(playground.editor("Patterns"))).toHaveText([
    /let lhs/,
    /let rhs/,
    /op<myint.add>/,
  ]);

  await page.keyboard.press("ArrowRight");
  await expect(details).toContainText("add_fold(5 : i32, 3 : i32) → 8 : i32");
  // The constant 5 was made by the first step, and is in no line of the input.
  await expect(lit(playground.editor("Input"))).toHaveText([/^%b/, /^%total/]);
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByText("Step 1 of 2")).toBeVisible();
  await page.getByRole("slider", { name: "Step" }).fill("0");
  await expect(changes.getByRole("insertion")).toHaveCount(0);

  await playground.show("Result");
  await expect(page.locator(".mark-match")).toHaveCount(0);
});

test("it names the driver's own steps, and the pattern that lost", async ({ playground, page }) => {
  await playground.openExample("benefits");
  await expect(playground.region("Details of the step")).toContainText("Subtract with benefit 1");
  await playground.show("Result");
  await page.getByRole("button", { name: "Dead op arith.mulf" }).click();
  await expect(page.locator(".step-heading")).toContainText("Dead op arith.mulf");
  await expect(playground.text("Changes").getByRole("deletion")).toHaveText([/arith.mulf/]);
});

test("why not: the failed check is lit on both sides, for any op and step", async ({
  playground,
  page,
}) => {
  await playground.openExample("why-not");
  const attempts = playground.region("Patterns tried");
  const ir = playground.text("IR to explain");
  await expect(attempts).toContainText("operand 1 is block argument 0");

  await ir.locator(".cm-line", { hasText: "%2 = arith.muli" }).click();
  await expect(attempts).toContainText("the constant 8 : i64, the pattern asks for 8 : i32");
  await expect(playground.editor("Patterns").locator(".mark-mismatch")).toHaveText(
    'attr<"8 : i32">',
  );
  await expect(ir.locator(".mark-mismatch")).toHaveText("arith.constant 8 : i64");

  await page.getByRole("combobox", { name: "Op" }).selectOption("4");
  await expect(attempts).toContainText("MulBy8 matches");
  await expect(attempts.getByRole("row", { name: "x value %x" })).toBeVisible();
  await ir.locator(".cm-line", { hasText: "return" }).click();
  await expect(attempts).toContainText("no pattern has an op on this line as its root");

  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(ir).toContainText("arith.shli");
  await expect(page.getByRole("combobox", { name: "Op" }).getByRole("option")).toHaveText([
    /✗/,
    /✗/,
  ]);
});

test("why not gives the reason of a JavaScript pattern", async ({ playground }) => {
  await playground.openExample("javascript-pattern");
  await playground.show("Why not?");
  await expect(playground.region("Patterns tried")).toContainText("the maximum is of other values");
});

test("the graph marks the match and what is new, and is linked to the text", async ({
  playground,
  page,
}) => {
  await playground.openExample("first-pattern");
  await playground.show("Graph");
  const [before, after] = ["Before", "After"].map((name) => page.getByRole("figure", { name }));
  await expect(before.getByRole("button")).toHaveText([
    /arith.negf\s*matched/,
    /arith.subf\s*root/,
    /arith.mulf$/,
    "func.return",
    "%arg1",
    "%arg0",
  ]);
  // subf has two operands, negf and return one each, and mulf the same one twice.
  await expect(before.locator(".edge")).toHaveCount(5);
  await expect(before.getByText("×2")).toHaveCount(1);
  await expect(after.getByRole("button", { name: "new" })).toContainText("arith.addf");

  await after.getByRole("button", { name: "new" }).click();
  await expect(playground.text("Changes").locator(".mark-picked")).toContainText("arith.addf");
  await playground.text("Changes").locator(".cm-line", { hasText: "arith.negf" }).click();
  await expect(page.getByRole("figure").getByRole("button", { pressed: true })).toHaveText([
    /negf/,
    /negf/,
  ]);
});

test("the generated PDL and pdl_interp can be seen", async ({ playground, page }) => {
  await playground.open();
  await playground.show("Generated");
  await expect(playground.text("Generated code")).toContainText("pdl.pattern @FoldAdd");
  await page.getByRole("radio", { name: "pdl_interp" }).check();
  await expect(playground.text("Generated code")).toContainText("pdl_interp.func @matcher");
});

test("10,000 lines and 5,000 steps can be stepped through and edited", async ({
  playground,
  page,
}) => {
  const ops = Array.from(
    { length: 5000 },
    (_, i) =>
      `%a${i} = "t.nop"(%b${i}) : (i32) -> i32\n%b${i + 1} = "t.keep"(%a${i}) : (i32) -> i32`,
  );
  await playground.liftTimeLimit();
  await playground.openState({
    ir: `func.func @f(%b0: i32) {\n${ops.join("\n")}\nreturn }`,
    patterns: "Pattern Drop => replace op<t.nop>(x: Value) with x;",
    options: { allowUnregisteredDialects: true },
    view: "timeline",
    step: 2500,
  });
  await expect(playground.status).toHaveText("Done in 5,000 steps");
  await expect(playground.text("Changes").getByRole("deletion").first()).toBeInViewport();
  await playground.show("Graph");
  await expect(page.getByRole("figure", { name: "Before" })).toContainText(
    /without [\d,]+ other ops/,
  );
  await playground.show("Result");
  await playground.write("Patterns", "// None.");
  await expect(playground.status).toHaveText("Done; nothing to rewrite");
});
