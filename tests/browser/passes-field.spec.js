import { execSync } from "node:child_process";
import { resolve } from "node:path";
import { seriousViolations } from "./support/axe.js";
import { expect, test } from "./support/playground.js";

const field = (page) => page.getByRole("combobox", { name: "Passes" });
const list = (page) => page.getByRole("listbox", { name: "Completions" });
const labels = (page) => list(page).locator(".cm-completionLabel");

/** Types, and takes the first completion. A list ignores keys in its first 75 ms. */
async function take(page, typed, label, key = "Enter") {
  await page.keyboard.type(typed);
  await expect(labels(page).first()).toHaveText(label);
  await page.waitForTimeout(300);
  await page.keyboard.press(key);
}

const loop = `func.func @f(%m: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %m[%i] : memref<8xf32>
  }
  return
}`;

test.beforeEach(({ playground }) => playground.openState({ ir: loop }));

test("a pass is completed with its summary, its nesting and its options", async ({
  playground,
  page,
}) => {
  await field(page).focus();
  await page.keyboard.type("affine-loop-ti");
  await expect(list(page).getByRole("option").first()).toContainText("Tile affine loop nests");
  await expect(page.locator(".cm-completionInfo")).toContainText("Runs on func.func");
  await take(page, "", "affine-loop-tile");
  await take(page, "{tile-si", "tile-size", "Tab");
  await page.keyboard.type("4");
  await expect(field(page)).toHaveText("builtin.module(func.func(affine-loop-tile{tile-size=4}))");
  await expect(playground.output).toContainText("0 to 8 step 4");
});

test("a pasted RUN line keeps its lines and runs, and flags are exported as a command", async ({
  playground,
  page,
}, info) => {
  await field(page).focus();
  await page.keyboard.insertText(
    '// RUN: mlir-opt %s -affine-loop-tile="tile-size=4" \\\n// RUN:   --lower-affine | FileCheck %s',
  );
  await expect(field(page).locator(".cm-line")).toHaveCount(2);
  await expect(playground.output).toContainText(/scf.for.*step %c4.*scf.for/);
  await expect(playground.problems).toHaveCount(0);

  await field(page).fill("-affine-loop-tile=tile-size=4 --lower-affine");
  await playground.button("Export").click();
  await (await playground.download("input.mlir")).saveAs(info.outputPath("input.mlir"));
  const command = await page.getByText("npx mlir-lab run").textContent();
  const ours = command.replace("npx mlir-lab", `node ${resolve("dist/cli/main.js")}`);
  const output = execSync(ours, { cwd: info.outputPath(), encoding: "utf8" });
  expect(output).toMatch(/scf.for.*step %c4.*scf.for/s);
});

test("flags keep their dashes, and an option's choices are offered", async ({ page }) => {
  await field(page).focus();
  await take(page, "mlir-opt %s -symbol-d", "-symbol-dce");
  await take(page, " --canonicaliz", "--canonicalize");
  await take(page, '="top-down regi', "region-simplify");
  await expect(labels(page)).toHaveText(["aggressive", "disabled", "normal"]);
  await take(page, "no", "normal");
  await expect(field(page)).toHaveText(
    'mlir-opt %s -symbol-dce --canonicalize="top-down region-simplify=normal"',
  );
});

test("an empty field offers pipelines on a click; Enter adds no line, and Tab leaves", async ({
  playground,
  page,
}) => {
  await field(page).click();
  await expect(field(page)).toHaveAttribute("aria-expanded", "true");
  await labels(page).getByText("builtin.module(canonicalize,cse)").click();
  await page.keyboard.press("Enter");
  await expect(field(page).locator(".cm-line")).toHaveText(["builtin.module(canonicalize,cse)"]);
  expect(await seriousViolations(page, ".driver")).toEqual([]);
  await page.keyboard.press("Tab");
  await expect(playground.button("Options")).toBeFocused();
});

test("F1 explains the pass or the option at the cursor", async ({ page }) => {
  await field(page).fill("builtin.module(inline{max-iterations=2}, sccp");
  await page.keyboard.press("Escape");
  await page.keyboard.press("F1");
  const documentation = page.locator(".cm-tooltip-hover");
  await expect(documentation).toContainText("Sparse Conditional Constant Propagation");
  for (const _ of "s=2}, sccp") await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("F1");
  await expect(documentation).toContainText("max-iterations (number; default 4)");
});

test("a long text wraps, also on a phone, and other work brings its own", async ({
  playground,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const { height } = await field(page).boundingBox();
  await field(page).fill(`builtin.module(${Array(20).fill("cse").join(",")})`);
  expect((await field(page).boundingBox()).height).toBeGreaterThan(height * 1.5);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await playground.openExample("passes");
  await field(page).press("ControlOrMeta+z");
  await expect(field(page)).toHaveText("builtin.module(inline,cse,symbol-dce)");
});
