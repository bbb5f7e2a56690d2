import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { seriousViolations } from "./support/axe.js";
import { expect, test } from "./support/playground.js";

const pathOf = (path) => `web/playground/examples/${path}`;
const textOf = (path) => readFileSync(pathOf(path), "utf8");
const completions = (page) =>
  page.getByRole("listbox", { name: "Completions" }).locator(".cm-completionLabel");
const documentation = (part) => part.locator(".cm-tooltip-hover .cm-documentation");

test.beforeEach(({ playground }) => playground.liftTimeLimit());

test(".td files are opened together, and their export runs as a command", async ({
  playground,
  page,
}, info) => {
  await playground.open();
  const names = ["input.mlir", "ListOps.td", "patterns.td", "script.js"];
  const more = ["TileOps.td", "TileTypes.td"];
  await playground.openFiles(
    ...names.map((name) => pathOf(`drr-rules/${name}`)),
    ...more.map((name) => pathOf(`ods-dialect/${name}`)),
  );
  await expect(page.getByRole("radio", { name: "DRR" })).toBeChecked();
  await playground.reload();
  await expect(playground.output).toContainText("list.sort %arg0");

  await playground.button("Export").click();
  for (const name of [...names, ...more, "output.mlir", "rewrite.mjs"]) {
    await (await playground.download(name)).saveAs(info.outputPath(name));
  }
  const command = await page.getByText("npx mlir-lab run").textContent();
  expect(command).toContain("--dialect ListOps.td --dialect TileOps.td --dialect TileTypes.td");
  const run = (...words) =>
    execFileSync(process.execPath, words, { cwd: info.outputPath(), encoding: "utf8" });
  const output = readFileSync(info.outputPath("output.mlir"), "utf8");
  expect(run(resolve("dist/cli/main.js"), ...command.split(" ").slice(2))).toBe(output);
  expect(run("rewrite.mjs")).toBe(output);
});

test("files are added, named and removed, and each keeps its history", async ({
  playground,
  page,
}) => {
  await playground.openState({ ir: textOf("ods-dialect/input.mlir") });
  await playground.write("Dialect", textOf("ods-dialect/TileTypes.td"));
  await expect(page.getByRole("radio", { name: "ODS" })).toBeChecked();
  await playground.button("Add a file").click();
  await expect(playground.editor("Dialect")).toBeFocused();
  await playground.write("Dialect", textOf("ods-dialect/TileOps.td"));
  await expect(playground.problems).toContainText("TileTypes.td");

  await playground.button("dialect.td").click();
  await playground.button("Rename dialect.td").click();
  await playground.text("File name").fill("dialect2.td");
  await page.keyboard.press("Enter");
  await expect(playground.region("Dialect")).toContainText("there is already a file dialect2.td");
  await playground.text("File name").fill("TileTypes.td");
  await page.keyboard.press("Enter");
  await expect(playground.button("TileTypes.td")).toBeFocused();
  await expect(playground.output).toContainText("tile.stack %arg0 over %arg1");

  page.once("dialog", (dialog) => dialog.accept());
  await playground.button("Remove TileTypes.td").click();
  await expect(playground.editor("Dialect")).toContainText("Tile_Op");
  await playground.editor("Dialect").press("ControlOrMeta+z");
  await expect(playground.editor("Dialect")).not.toContainText("Tile_Op");
});

test("a mistake in an included file marks that file's tab and line", async ({
  playground,
  page,
}) => {
  const dialects = [
    { name: "Ops.td", text: textOf("ods-dialect/TileOps.td").replace('"TileT', '"tile/TileT') },
    {
      name: "TileTypes.td",
      text: textOf("ods-dialect/TileTypes.td").replace("TypeDef", "TypoDef"),
    },
  ];
  await playground.openState({ version: 2, dialects });
  await expect(playground.button("TileTypes.td, has an error")).toBeVisible();
  await expect(playground.button("Ops.td")).toHaveAttribute("aria-current", "true");
  await playground.problems.getByRole("button", { name: /TileTypes.td:11/ }).click();
  await expect(playground.editor("Dialect")).toBeFocused();
  await expect(playground.editor("Dialect").locator(".cm-lintRange-error")).toHaveText("TypoDef");
  expect(await seriousViolations(page)).toEqual([]);
});

test("a step and Why not? mark the rule", async ({ playground, page }) => {
  await playground.openExample("drr-rules");
  await page.getByRole("button", { name: /SortForgetsOrder/ }).click();
  const marked = (kind) => playground.editor("Patterns").locator(`.mark-${kind}`).first();
  await expect(marked("match")).toHaveText("(List_SortOp (List_ReverseOp $x))");
  await playground.show("Why not?");
  await page.getByRole("slider").fill("0");
  await expect(playground.region("Patterns tried")).toContainText("HasOneItem");
  await expect(marked("mismatch")).toContainText(/HasOneItem|ReverseOfOne/);
});

test("the reference lists what is declared, leads to it, and outlasts a mistake", async ({
  playground,
  page,
}) => {
  await playground.openExample("ods-dialect");
  await playground.show("Reference");
  const entry = (name) => page.getByRole("article", { name });
  await expect(entry("tile.stack")).toContainText(/top.*bottom.*opaque.*optional.*stacked.*`over`/);
  await expect(entry("tile.mirror")).toContainText("Mirroring twice");
  expect(await seriousViolations(page)).toEqual([]);
  await page.getByRole("searchbox").fill("pixels");
  await expect(page.getByRole("article")).toHaveCount(1);
  await entry("!tile.square").getByRole("button", { name: "TileTypes.td:11" }).click();
  await page.keyboard.type("?");
  await expect(page.getByRole("tabpanel")).toContainText("what they last declared");
  await expect(entry("!tile.square")).toBeVisible();
});

test("markup in a description stays text", async ({ playground, page }) => {
  const markup = "<img src=x> <b>bold</b> [link](https://example.org) ![picture](x)";
  const text = textOf("ods-dialect/TileTypes.td").replace(
    'summary = "a square of pixels";',
    `summary = "${markup}"; let description = [{${markup}}];`,
  );
  await playground.openState({ version: 2, dialects: [{ name: "a.td", text }], view: "reference" });
  await playground.write("Input", "!tile.square");
  await playground.settle();
  await page.keyboard.press("F1");
  for (const shown of [page.getByRole("article"), documentation(page)]) {
    await expect(shown.locator(".description")).toContainText("<img src=x> <b>bold</b>");
    await expect(shown.locator("img, a, b")).toHaveCount(0);
  }
});

test("the user's names are completed and documented in every editor", async ({
  playground,
  page,
}) => {
  await playground.openExample("ods-dialect");
  const complete = async (editor, before, typed, label, documented) => {
    await playground.write(editor, before);
    await page.keyboard.type(typed);
    await expect(completions(page).first()).toHaveText(label);
    await completions(page).first().click();
    await playground.settle();
    await page.keyboard.press("F1");
    await expect(documentation(playground.region(editor))).toContainText(documented);
    await page.keyboard.press("Home");
  };
  await complete("Input", "%0 = ", "tile.mi", "tile.mirror", "Swaps left and right");
  await complete("Input", "!t = ", "!tile.s", "!tile.square", "a square of pixels");
  await complete("Patterns", "let root = op<tile.stack>;\n", "root.s", "stacked", "Lays one tile");
  await complete(
    "Script",
    'patterns.add("tile.stack", (op) => ',
    "op.bot",
    "bottom",
    "Lays one tile",
  );
  await page.getByRole("radio", { name: "DRR" }).check();
  await complete("Patterns", "def R : Pat<(", "Tile_Mi", "Tile_MirrorOp", "Swaps left and right");
});

test("the note on missing hooks writes stubs, which run", async ({ playground }) => {
  const dialects = [{ name: "ClockOps.td", text: textOf("ods-hooks/ClockOps.td") }];
  const ir = "%unused = clock.hour 3";
  await playground.openState({ version: 2, dialects, ir, pipeline: "builtin.module(symbol-dce)" });
  await expect(playground.problems).toContainText("the verifier");
  await playground.button("Write stubs for these hooks").click();
  await expect(playground.editor("Script")).toBeFocused();
  await expect(playground.editor("Script")).toContainText("verify(op)");
  await playground.settle();
  await expect(playground.status).toHaveText(/^Done/);
  await expect(playground.output).toContainText("clock.hour 3");
  await expect(playground.problems).not.toContainText("the verifier");
  await expect(playground.button("Write stubs for these hooks")).toHaveCount(0);
});

test("an edit of the input does not run TableGen again", async ({ playground }) => {
  // Each reading needs an instance of the engine, and nothing else makes one with `new`. Whether an
  // idle one is still there to be reused is up to the garbage collector, so none is ever found.
  const script = `if (!globalThis.instances) {
      WeakRef.prototype.deref = () => undefined;
      globalThis.instances = { count: 0 };
      const construct = (Instance, given) => (instances.count++, new Instance(...given));
      WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct });
    }
    export default () => console.log("readings:", instances.count);`;
  const text = textOf("drr-rules/ListOps.td");
  await playground.openState({ version: 2, dialects: [{ name: "a.td", text }], script });
  await playground.write("Input", "func.func private @edited()");
  await expect(playground.output).toContainText("@edited");
  await expect(playground.console).toContainText("readings: 0");
  await playground.write("Dialect", `${text}// edited`);
  await expect(playground.console).toContainText("readings: 1");
});

test("on a phone, the tab that an example selects comes into view", async ({
  playground,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await playground.openExample("ods-dialect");
  await playground.show("Reference");
  await playground.openExample("ods-hooks");
  await expect(page.getByRole("tab", { name: "Result" })).toBeInViewport({ ratio: 0.95 });
});
