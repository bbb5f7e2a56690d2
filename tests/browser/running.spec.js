import { expect, test } from "./support/playground.js";

const logging = (body) => `export default async function () { ${body} }`;

test("it opens on folding myint.add, and follows an edit of the callback", async ({
  playground,
  page,
}) => {
  await playground.open();
  await expect(playground.output).toContainText('"myint.constant"() {value = 8 : i32}');
  await expect(playground.output).not.toContainText("myint.add");

  await playground.editor("Script").getByText("a.value + b.value").click();
  await page.keyboard.press("End");
  for (const _ of " b.value),") await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("*");
  await expect(playground.output).toContainText("{value = 18 : i32}");
  await expect(playground.status).toHaveText("Done in 2 steps");
});

test("an error is shown in its editor and in the list, which leads to it", async ({
  playground,
  page,
}) => {
  await playground.open();
  await playground.write("Input", "// größer\nfunc.func @f() -> i32 {\n  return %missing : i32\n}");
  await expect(playground.problems).toContainText("use of undeclared SSA value name");
  await expect(playground.editor("Input").locator(".cm-lintRange-error")).toHaveText("%missing");
  await playground.button("input.mlir:3:10").click();
  await page.keyboard.type("|");
  await expect(playground.editor("Input")).toContainText("return |%missing");
});

test("an error in a closed pane is counted there, and its link opens the pane", async ({
  playground,
}) => {
  await playground.open();
  await playground.write("Dialect", "irdl.dialect @myint { nonsense }");
  await playground.region("Dialect").getByRole("button", { expanded: true }).click();
  await expect(playground.region("Dialect")).toContainText("1 error");
  await playground.problems.getByRole("button", { name: /dialect.mlir:1/ }).click();
  await expect(playground.editor("Dialect")).toBeFocused();
});

test("the console shows values, also of TypeScript, up to a limit", async ({ playground }) => {
  await playground.openState({
    script: `import { Type } from "mlir-lab";
      export default ({ ctx }) => {
        const n: bigint = 5n;
        console.log("got", n, [Type.parse(ctx, "f32")], { a: "x" });
        console.warn("careful");
        for (let i = 0; i < 100000; i++) console.log(i);
      }`,
  });
  const lines = playground.console.locator("pre");
  await expect(lines).toHaveCount(501);
  await expect(lines.nth(0)).toHaveText('got 5n [f32] { a: "x" }');
  await expect(lines.nth(1)).toHaveText("warn: careful");
  await expect(lines.last()).toContainText("first 500 lines");
});

test.describe("a looping script", () => {
  const looping = logging(`console.log("looping"); for (;;);`);

  test.beforeEach(async ({ playground, page }) => {
    await playground.open();
    await playground.button("Options").click();
    await page.getByLabel("Time limit").fill("600");
  });

  test("is ended by Stop, and the next run works", async ({ playground }) => {
    await playground.write("Script", looping);
    await expect(playground.console).toContainText("looping");
    await playground.button("Stop").click();
    await expect(playground.status).toHaveText("Stopped");
    await playground.write("Patterns", "// None.");
    await playground.write("Script", logging(`console.log("again")`));
    await expect(playground.console).toContainText("again");
    await expect(playground.output).toContainText("myint.add");
  });

  test("is ended by the time limit, and the next run works", async ({ playground, page }) => {
    await page.getByLabel("Time limit").fill("1");
    await playground.write("Script", looping);
    await expect(playground.problems).toContainText("time limit of 1 s");
    await page.getByLabel("Time limit").fill("600");
    await playground.write("Script", logging(`console.log("again")`));
    await expect(playground.console).toContainText("again");
  });

  test("gives way to the next edit", async ({ playground }) => {
    await playground.write("Script", looping);
    await expect(playground.console).toContainText("looping");
    await playground.write("Script", logging(`console.log("again")`));
    await expect(playground.console).toContainText("again");
  });
});

test("a late result never replaces a newer one", async ({ playground, page }) => {
  // Each run takes longer than the pause between edits, and so ends after it is out of date.
  const script = logging("await new Promise((resolve) => setTimeout(resolve, 250));");
  await playground.openState({ ir: "func.func private @v0()", script });
  await page.evaluate(() => {
    const textOf = (name) => document.querySelector(`[aria-label="${name}"]`).textContent;
    window.seen = [];
    const record = () => seen.push([textOf("Output"), textOf("Input editor")]);
    const output = document.querySelector('[aria-label="Output"]');
    new MutationObserver(record).observe(output, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  });
  for (const version of [1, 2, 3, 4]) {
    await playground.write("Input", `func.func private @v${version}()`);
    await page.keyboard.press("Control+Enter");
  }
  await playground.settle();
  const versions = (await page.evaluate(() => seen)).map(([output]) =>
    Number(/@v(\d)/.exec(output)[1]),
  );
  expect(versions).toEqual(versions.toSorted());
  expect(versions.at(-1)).toBe(4);
});

test("what one script leaves behind does not reach the next", async ({ playground }) => {
  await playground.openState({ script: logging("globalThis.left = 1; console.log(left);") });
  await expect(playground.console).toContainText("1");
  await playground.write("Script", logging("console.log(typeof left);"));
  await expect(playground.console).toContainText("undefined");
});

test("switches and passes take effect, and a departure from native MLIR is marked", async ({
  playground,
  page,
}) => {
  await playground.openState({
    ir: `func.func @f(%x: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %sum = arith.addi %x, %zero : i32
      return %sum : i32
    }`,
    patterns: "// None.",
  });
  await expect(playground.output).toContainText("return %arg0");
  await expect(page.getByText("Unlike native MLIR")).toHaveCount(0);

  await playground.button("Options").click();
  await page.getByLabel("Run built-in folders").uncheck();
  await expect(playground.output).toContainText("arith.addi");
  await expect(page.getByText("Unlike native MLIR: no folding")).toBeVisible();

  await page.getByRole("combobox", { name: "Passes" }).fill("builtin.module(canonicalize)");
  await expect(playground.output).toContainText("return %arg0");
  await page.getByRole("combobox", { name: "Passes" }).fill("builtin.module(no-such-pass)");
  await expect(playground.problems).toContainText("no-such-pass");
});

const addingZero = `func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %x, %zero : i32
  return %sum : i32
}`;

test("the driver's options are not claimed for what passes do", async ({ playground, page }) => {
  const pipeline = "builtin.module(canonicalize)";
  await playground.openState({ ir: addingZero, pipeline, options: { fold: false } });
  await expect(playground.output).toContainText("return %arg0");
  await expect(page.getByText("Unlike native MLIR")).toHaveCount(0);
  await expect(playground.problems).toContainText("no effect: “Run built-in folders”");
  await playground.write("Patterns", "// None.");
  await expect(page.getByText("Unlike native MLIR")).toHaveText(/no folding, before the passes/);
});

test("the passes can run alone beside a script, as a note advises", async ({
  playground,
  page,
}) => {
  await playground.openState({
    ir: addingZero,
    pipeline: "builtin.module(cse)",
    script: "// None.",
  });
  await expect(playground.output).not.toContainText("arith.addi");
  await expect(playground.problems).toContainText("“Run only the passes” under Options");
  await playground.button("Options").click();
  await page.getByLabel("Run only the passes").check();
  await expect(playground.output).toContainText("arith.addi");
  await expect(playground.problems).toHaveCount(0);
  await playground.button("Export").click();
  await expect(page.getByText("npx mlir-lab run")).toContainText("--pipeline-only");
});

test("a run that did not finish says so, whatever the check finds", async ({ playground }) => {
  const ir = "func.func @f(%x: i8, %y: i8) -> i8 { %0 = arith.OP %x, %y : i8\n return %0 : i8 }";
  const swap =
    "Pattern with recursion => replace op<arith.OP>(x: Value, y: Value) with op<arith.OP>(y, x);";
  const unfinished = playground.page.getByText("The run did not finish");
  for (const [op, verdict] of [
    ["addi", /verdict-(?!differs)/],
    ["subi", /verdict-differs/],
  ]) {
    // Three swaps leave the operands swapped.
    const texts = { ir: ir.replace("OP", op), patterns: swap.replaceAll("OP", op) };
    await playground.openState({ ...texts, check: true, options: { maxRewrites: 3 } });
    await expect(playground.region("Check")).toHaveClass(verdict);
    await expect(unfinished).toBeVisible();
  }
  await playground.openExample("wrong-rewrite");
  await expect(playground.region("Check")).toBeVisible();
  await expect(unfinished).toHaveCount(0);
});

test("advice names the page's controls", async ({ playground, page }) => {
  const matching =
    "Pattern => replace op<arith.addi>(x: Value, y: Value) with op<arith.ori>(x, y);";
  await playground.open();
  await playground.button("Options").click();
  for (const [open, label] of [
    [() => playground.openExample("endless"), "Most rewrites"],
    [() => playground.openState({ ir: addingZero, patterns: matching }), "Run built-in folders"],
    [() => playground.openState({ ir: '"t.a"() : () -> ()' }), "Allow unregistered dialects"],
    [
      () => playground.openState({ ir: "func.func private @f(!t.a)" }),
      "Allow unregistered dialects",
    ],
  ]) {
    await open();
    await expect(playground.problems).toContainText(`“${label}” under Options`);
    await expect(playground.problems).not.toContainText(/[ (]--?[a-z]+-|maxRewrites|MLIRContext/);
    await expect(page.getByLabel(label)).toBeVisible();
  }
  await playground.openState({ patterns: '#include "mine.pdll"' });
  await expect(playground.problems).toContainText("among the files of the Dialect editor");
});

test("the check finds a counterexample, and can be switched off", async ({ playground, page }) => {
  await playground.openExample("wrong-rewrite");
  await expect(playground.status).toHaveText("The rewrite is wrong");
  // Division rounds towards zero and a shift rounds down, so they differ for negative odd numbers.
  await expect(playground.region("Check")).toContainText(/x = -\d*[13579]\b/);
  await expect(playground.output).toContainText("arith.shrsi");

  await page.getByLabel("Is my rewrite right?").uncheck();
  await expect(playground.status).toContainText("Done");
  await expect(playground.region("Check")).toHaveCount(0);
});

test("the check says when a rewrite is right, and when it cannot tell", async ({
  playground,
  page,
}) => {
  await playground.openExample("power-of-two");
  await playground.show("Timeline");
  await page.getByLabel("Is my rewrite right?").check();
  await expect(playground.region("Check")).toContainText(/same results on a sample .* no proof/);
  await playground.openExample("lowering");
  await page.getByLabel("Is my rewrite right?").check();
  await expect(playground.region("Check")).toContainText(/could not/i);
});

test("it leaves measures for a benchmark", async ({ playground, page }) => {
  await playground.open();
  await expect
    .poll(() =>
      page.evaluate(() =>
        performance
          .getEntriesByType("measure")
          .map(({ name }) => name)
          .sort(),
      ),
    )
    .toEqual(["mlir-lab:first-result", "mlir-lab:run-to-paint"]);
});
