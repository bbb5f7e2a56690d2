import { readFileSync } from "node:fs";
import { seriousViolations } from "./support/axe.js";
import { expect, fragmentOf, test } from "./support/playground.js";

const scale = `func.func @scale(%m: memref<?xf32>, %by: f32) -> (index, f32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  affine.for %i = 0 to %n {
    %x = memref.load %m[%i] : memref<?xf32>
    %y = arith.mulf %x, %by : f32
    memref.store %y, %m[%i] : memref<?xf32>
    vector.print %y : f32
  }
  return %n, %by : index, f32
}
func.func private @twice(%x: i8) -> i8 {
  %r = arith.addi %x, %x : i8
  return %r : i8
}`;

const lookUp = `func.func private @at(%m: memref<4xi32>, %i: index) -> i32 {
  %v = memref.load %m[%i] : memref<4xi32>
  return %v : i32
}
func.func @main(%i: index) -> i32 {
  vector.print str "looking\\n"
  %m = memref.alloc() : memref<4xi32>
  %seven = arith.constant 7 : i32
  linalg.fill ins(%seven : i32) outs(%m : memref<4xi32>)
  %v = call @at(%m, %i) : (memref<4xi32>, index) -> i32
  return %v : i32
}`;

const counting = `func.func @count(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    vector.print str "${"-".repeat(140)}"
    vector.print %i : index
  }
  return
}`;

const fill = `func.func @fill(%m: memref<2xi32>, %x: i32) {
  %c1 = arith.constant 1 : index
  %dead = arith.muli %x, %x : i32
  %y = arith.addi %x, %x : i32
  memref.store %y, %m[%c1] : memref<2xi32>
  return
}`;
const addToSub = `// Wrong, unless y is 0.
Pattern AddToSub => replace op<arith.addi>(x: Value, y: Value) with op<arith.subi>(x, y);`;

const running = (ir, exec, more) => ({ version: 2, ir, view: "run", exec, ...more });
const field = (page, name) => page.getByRole("textbox", { name: new RegExp(`^%${name}\\b`) });
const valuesIn = (region) => region.getByRole("definition");
const activeLine = (editor) => editor.locator(".cm-activeLine");

test("a function is run with examples, then with what is typed, which is kept", async ({
  playground,
  page,
}) => {
  await playground.openState(running(scale));
  await expect(field(page, "m")).toHaveAccessibleName(/^%m ?: memref<\?xf32>$/);
  await expect(field(page, "m")).toHaveAttribute("placeholder", "dense<[1.0, 2.0, 3.0]>");
  await expect(valuesIn(playground.region("Left in memory"))).toHaveText("dense<[2.0, 4.0, 6.0]>");

  await page.getByRole("combobox", { name: "Function" }).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.type("dense<[1, x]>");
  await expect(field(page, "m")).toHaveAccessibleDescription(/'x' where a number should be/);
  await expect(field(page, "by")).toHaveAttribute("aria-invalid", "false");
  await expect(playground.problems).toHaveCount(0);
  await field(page, "m").fill("dense<[1, 5]>");
  await page.keyboard.press("Tab");
  await page.keyboard.type("0.5");

  const expectTheRun = async () => {
    await expect(valuesIn(playground.region("Returned"))).toHaveText(["2", "0.5"]);
    await expect(playground.region("Returned").getByRole("term")).toHaveText(["index", "f32"]);
    await expect(playground.region("Printed").locator("pre")).toHaveText("0.5\n2.5\n");
    await expect(playground.region("Program")).toContainText(/@scale returned after \d+ steps/);
  };
  await expectTheRun();
  await expect(field(page, "by")).toBeFocused();
  await playground.reload();
  await expectTheRun();
  await playground.button("Share").click();
  const link = await playground.text("Link").inputValue();
  await page.keyboard.press("Escape");

  await page.getByRole("combobox", { name: "Function" }).selectOption("twice");
  await expect(valuesIn(playground.region("Returned"))).toHaveText(["4"]);
  await playground.open(new URL(link).hash);
  await expectTheRun();
});

test("only the Run view fetches the full engine, and each view follows edits made in the other", async ({
  playground,
  page,
}) => {
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  const fetchesFullEngine = () => requested.some((url) => url.includes("mlir-lab-full"));
  const constant = (number) => `func.func @f() -> i32 {
    %c = arith.constant ${number} : i32
    return %c : i32
  }`;
  const script = `export default () => console.log("once");`;
  await playground.openState({ version: 2, ir: constant(11), script, exec: { entry: "gone" } });
  expect(fetchesFullEngine()).toBe(false);
  await playground.show("Run");
  expect(fetchesFullEngine()).toBe(true);
  await expect(valuesIn(playground.region("Returned"))).toHaveText("11");
  await expect(playground.region("Program")).toContainText("no function @gone");
  await expect(playground.console.locator("pre")).toHaveText(["once"]);
  await playground.write("Input", constant(12));
  await playground.show("Result");
  await expect(playground.output).toContainText("constant 12");
  await playground.write("Input", constant(13));
  await playground.show("Run");
  await expect(valuesIn(playground.region("Returned"))).toHaveText("13");
});

test("an error keeps what was printed, and leads to each call; a leak is a warning", async ({
  playground,
  page,
}) => {
  await playground.openState(running(lookUp, { arguments: ["4"] }));
  await expect(playground.status).toHaveText("The program failed");
  await expect(playground.region("Printed")).toContainText("looking");
  await expect(playground.problems).toContainText("index 4 is out of bounds");
  await playground.button("input.mlir:2:8").click();
  await expect(activeLine(playground.editor("Input"))).toContainText("memref.load");
  await playground.button("input.mlir:10:8").click();
  await expect(activeLine(playground.editor("Input"))).toContainText("call @at");

  await field(page, "i").fill("3");
  await expect(valuesIn(playground.region("Returned"))).toHaveText("7");
  await expect(playground.problems).toContainText(/warning: .*freed.*input\.mlir:7:8/);

  await playground.write("Input", "func.func @main(");
  await expect(playground.region("Program")).toContainText("Nothing ran");
  await expect(field(page, "i")).toHaveValue("3");
});

test("of 15 MB that are printed, the ends are shown and all can be downloaded", async ({
  playground,
}) => {
  await playground.liftTimeLimit();
  await playground.openState(running(counting, { arguments: ["105000"] }));
  const printed = playground.region("Printed");
  await expect(printed).toContainText(/-0\n.*characters left out.*-104999\n$/s);
  expect((await printed.textContent()).length).toBeLessThan(21_000);
  const all = readFileSync(await (await playground.download("printed.txt")).path(), "utf8");
  expect(all.split("\n")).toHaveLength(105_001);
});

test.describe("a program that does not end", () => {
  const spinning = `func.func @spin(%again: i1) {
  vector.print str "started\\n"
  cf.br ^loop
^loop:
  cf.cond_br %again, ^loop, ^end
^end:
  return
}`;
  const limitTime = async (playground, seconds) => {
    await playground.button("Options").click();
    await playground.page.getByLabel("Time limit").fill(String(seconds));
    await playground.page.keyboard.press("Tab");
  };

  test("is stopped by Stop, or by leaving the view, and has its fields meanwhile", async ({
    playground,
    page,
  }) => {
    await playground.liftTimeLimit();
    await page.goto(`./${fragmentOf(running(spinning))}`);
    await expect(field(page, "again")).toBeVisible();
    await playground.button("Stop").click();
    await expect(playground.status).toHaveText("Stopped");
    await playground.button("Run").click();
    await playground.show("Result");
    await expect(playground.output).toContainText("@spin");
    await page.getByRole("tab", { name: "Run" }).click();
    await field(page, "again").fill("false");
    await expect(playground.status).toHaveText("Done running");
  });

  test("says what to do at the time limit", async ({ playground, page }) => {
    await playground.openState(running(spinning, { arguments: ["false"] }));
    await limitTime(playground, 1);
    await field(page, "again").fill("true");
    // Whether the steps or the seconds run out first depends on the machine.
    await expect(playground.problems).toContainText(
      /(after 20000000 steps|of 1 s).* look for a loop .*never ends, or raise “Time limit” under Options/,
    );
  });
});

test("the user's dialect runs by its hooks, and a parameter without an example asks for a value", async ({
  playground,
  page,
}) => {
  const text = `irdl.dialect @bag {
    irdl.type @bag
    irdl.operation @double { %b = irdl.base @bag::@bag  irdl.operands(%b) irdl.results(%b) }
  }`;
  const script = `import { DialectRegistry } from "mlir-lab";
  export default ({ ctx }) => ctx.appendDialectRegistry(new DialectRegistry()
    .addTypeHooks("bag.bag", { representation: () => "tensor<?xi32>" })
    .addOpHooks("bag.double", { evaluate: (op, [items]) => [...items, ...items] }));`;
  const ir = `func.func @f(%b: !bag.bag) -> !bag.bag {
    %r = "bag.double"(%b) : (!bag.bag) -> !bag.bag
    return %r : !bag.bag
  }`;
  await playground.openState(running(ir, {}, { script, dialects: [{ name: "bag.irdl", text }] }));
  await expect(field(page, "b")).toHaveAccessibleDescription(/Give it a value.*tensor<\?xi32>/);
  await field(page, "b").fill("dense<[1, 2]>");
  await expect(valuesIn(playground.region("Returned"))).toHaveText("dense<[1, 2, 1, 2]>");
});

test.describe("a failed check", () => {
  const checking = (ir, patterns) => ({ version: 2, ir, patterns, check: true });

  test("shows the first element that differs, goes to the culprit, and runs both sides", async ({
    playground,
    page,
  }) => {
    await playground.openState({ ...checking(fill, addToSub), options: { topDown: true } });
    await expect(valuesIn(playground.region("Check"))).toHaveText([
      /^m = dense<\[0, 0\]> : memref<2xi32>x = 1 : i32$/,
      "leaves 2 in m[1]",
      "leaves 0 in m[1]",
      /AddToSub, step 2/,
    ]);
    await playground.button("patterns.pdll:2").click();
    await expect(activeLine(playground.editor("Patterns"))).toContainText("AddToSub");

    await playground.show("Timeline");
    await expect(page.getByRole("slider", { name: "Step" })).toHaveValue("2");
    await expect(playground.region("Culprit")).toContainText("This step breaks @fill");
    await playground.button("Previous step").click();
    await expect(playground.region("Culprit")).toHaveText("@fill first differs after step 2.");
    await playground.show("Result");
    await playground.button("Show step 2").click();
    await expect(playground.region("Culprit")).toContainText("This step breaks @fill");

    await playground.show("Result");
    await playground.button("Run with these arguments").click();
    await expect(field(page, "x")).toHaveValue("1");
    await expect(valuesIn(playground.region("Left in memory"))).toHaveText("dense<[0, 0]>");
    await page.getByRole("radio", { name: "Input" }).check();
    await expect(valuesIn(playground.region("Left in memory"))).toHaveText("dense<[0, 2]>");
    await expect(playground.problems).toHaveCount(0);
  });

  test("shows a printed line, and a fault with its line", async ({ playground }) => {
    const ir = `func.func @say(%x: i32) {
  %y = arith.addi %x, %x : i32
  vector.print %y : i32
  return
}
func.func @next(%m: memref<4xi32>) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %i = arith.addi %zero, %one : index
  %v = memref.load %m[%i] : memref<4xi32>
  return %v : i32
}`;
    await playground.openState({ ...checking(ir, addToSub), options: { fold: false } });
    const check = playground.region("Check");
    await expect(check).toContainText(/prints "2.*" as line 1Your resultprints "0.*" as line 1/);
    await expect(check).toContainText(/fails: index -1 is out of bounds/);
    await check.getByRole("button", { name: "input.mlir:10" }).click();
    await expect(activeLine(playground.editor("Input"))).toContainText("memref.load");
  });

  test("and its run fit a phone, in the dark", async ({ playground, page }) => {
    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme: "dark" });
    const look = async () => {
      await playground.settle();
      expect(await seriousViolations(page, ".results")).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    };
    await playground.openState(checking(fill, addToSub));
    await look();
    await playground.button("Run with these arguments").click();
    await look();
    await field(page, "x").fill("one");
    await look();
  });
});

test("a lesson has the Run view too", async ({ course }) => {
  await course.open();
  await course.write("Input", scale);
  await course.show("Run");
  await expect(course.region("Printed").locator("pre")).toHaveText("2\n4\n6\n");
});
