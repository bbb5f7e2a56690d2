import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";
import { buildWithoutFullEngine } from "../support/unfinished-build.js";
import { expect, fragmentOf, test } from "./support/playground.js";

const fullEngine = "**/mlir-lab-full*.wasm";
const ir = `func.func @f(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}`;
const lowering = { ir, pipeline: "builtin.module(convert-to-llvm)" };

const progress = (page) => page.getByRole("progressbar", { name: "Loading the full engine" });
const failure = (page) => page.getByText("The full engine could not be loaded");
const passes = (page) => page.getByRole("combobox", { name: "Passes" });

function downloadsOf(page) {
  const urls = [];
  page.on(
    "request",
    (request) => request.url().includes("mlir-lab-full") && urls.push(request.url()),
  );
  return urls;
}

/** Opens work, and returns the request for the full engine, which waits for the test. */
async function openAndHold(page, state) {
  const held = new Promise((resolve) => page.route(fullEngine, resolve, { times: 1 }));
  await page.goto(`./${fragmentOf(state)}`);
  await expect(progress(page)).toBeVisible();
  return held;
}

const limitTime = (page, seconds) =>
  page.addInitScript((timeLimit) => {
    if (window === top)
      localStorage["mlir-lab/preferences"] = JSON.stringify({ version: 1, timeLimit });
  }, seconds);

test("a first visit fetches less than 2 MB with brotli up to its result", async ({
  playground,
  page,
}) => {
  const paths = new Set(["index.html"]);
  page.on("request", (request) => paths.add(/assets\/.*|\w+\.svg/.exec(request.url())?.[0]));
  await playground.open();
  await expect(playground.output).toContainText("value = 8");
  const files = [...paths].filter(Boolean);
  expect(files.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
  const sizes = files.map(
    (path) => brotliCompressSync(readFileSync(`dist/playground/${path}`)).length,
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2_000_000);
});

test("the full engine is fetched when a job needs it, and once for all workers", async ({
  playground,
  page,
}) => {
  const downloads = downloadsOf(page);
  await playground.openState({ ir, pipeline: "builtin.module(cse)" });
  expect(downloads).toEqual([]);
  await passes(page).fill(lowering.pipeline);
  await expect(playground.output).toContainText("llvm.mul");
  await playground.write(
    "Script",
    `import { Context } from "mlir-lab";
    export default async () => console.log((await Context.create({ engine: "full" })).dialectNames.includes("vector"));`,
  );
  await expect(playground.console).toContainText("true");
  await playground.show("Timeline");
  await expect(page.getByRole("tabpanel")).toContainText("Step 1 of");
  expect(downloads).toHaveLength(1);
});

test("the time limit waits for the download, and holds again after it", async ({
  playground,
  page,
}) => {
  await limitTime(page, 20);
  await page.clock.install();
  const script = `export default () => { console.log("begun"); for (;;); }`;
  const request = await openAndHold(page, { ...lowering, script });
  await page.clock.fastForward(25_000);
  await expect(playground.status).toHaveText("Waiting…");
  await request.continue();
  await expect(playground.console).toContainText("begun");
  await page.clock.fastForward(25_000);
  await expect(playground.status).toHaveText("Out of time");

  await playground.write("Script", "// Nothing.");
  await expect(playground.output).toContainText("llvm.mul");
});

test("other work does not wait for the download, which goes on", async ({ playground, page }) => {
  const downloads = downloadsOf(page);
  const request = await openAndHold(page, lowering);
  await playground.button("Stop").click();
  await expect(playground.status).toHaveText("Stopped");
  await passes(page).fill("builtin.module(cse)");
  await expect(playground.output).toContainText("arith.muli");
  await passes(page).fill(lowering.pipeline);
  await expect(progress(page)).toBeVisible();
  await request.continue();
  await expect(playground.output).toContainText("llvm.mul");
  expect(downloads).toHaveLength(1);
});

test("a name that only a running script knows leads to the option Engine", async ({
  playground,
  page,
}) => {
  const script = `import { PassManager } from "mlir-lab";
    export default ({ ctx }) => console.log(\`\${new PassManager(ctx).add(["lower", "affine"].join("-"))}\`);`;
  await playground.openState({ ir, script });
  await expect(playground.problems).toContainText("set “Engine” to full under Options");
  await playground.button("Options").click();
  await page.getByRole("combobox", { name: "Engine" }).selectOption("full");
  await expect(playground.console).toContainText("lower-affine");
  await playground.button("Export").click();
  await expect(page.getByText("npx mlir-lab run")).toContainText("--engine full");
});

test("the ops and builders of its dialects are completed and explained without it", async ({
  playground,
  page,
}) => {
  const labels = page.getByRole("listbox", { name: "Completions" }).locator(".cm-completionLabel");
  await playground.openState({ ir, options: { engine: "small" } });
  const downloads = downloadsOf(page);
  for (const [name, summary] of [
    ["vector.outerproduct", "vector outerproduct with optional fused add"],
    ["index.ceildivs", "index signed ceil division"],
    ["transform.structured.tile_using_for", "should be tiled with the given sizes"],
  ]) {
    await playground.write("Input", "%0 = ");
    await page.keyboard.type(name);
    await expect(labels.first()).toHaveText(name);
    await page.keyboard.press("Escape");
    await playground.settle();
    await page.keyboard.press("F1");
    await expect(page.locator(".cm-tooltip-hover .cm-documentation")).toContainText(summary);
  }
  await playground.write("Script", 'import * as vector from "mlir-lab/dialects/vector";\n');
  await page.keyboard.type("vector.outerp");
  await expect(labels.first()).toHaveText("outerproduct");
  expect(downloads).toEqual([]);
});

test("a script builds its ops, and PDLL includes their definitions", async ({ playground }) => {
  await playground.openState({
    ir: `func.func @f(%x: index) -> index {
      %r = arith.muli %x, %x : index
      return %r : index
    }`,
    script: `import * as index from "mlir-lab/dialects/index";
      import * as transform from "mlir-lab/dialects/transform";
      import * as vector from "mlir-lab/dialects/vector";
      export default ({ patterns }) => {
        console.log(vector.SplatOp.operationName, transform.SequenceOp.operationName);
        patterns.add("arith.muli", (op, rewriter) => (rewriter.replaceOp(op, index.mul(rewriter, ...op.operands)), true));
      };`,
    patterns: `#include "mlir/Dialect/Index/IR/IndexOps.td"
      Pattern => replace op<index.mul>(x: Value, y: Value) with op<index.shl>(x, y);`,
  });
  await expect(playground.output).toContainText("index.shl %arg0, %arg0");
  await expect(playground.console).toContainText("vector.splat transform.sequence");
});

test.describe("a failed download says why, and can be tried again", () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  for (const [name, answer, reason] of [
    ["with no network", (route) => route.abort(), "no connection to the site"],
    ["if the file is missing", (route) => route.fulfill({ status: 404 }), "HTTP status 404"],
    ["if it is damaged", (route) => route.fulfill({ body: "<html>" }), "damaged"],
    ["if it stalls", (_, page) => page.clock.fastForward(31_000), "nothing has arrived for 30 s"],
  ]) {
    test(name, async ({ playground, page }) => {
      await page.clock.install();
      await answer(await openAndHold(page, lowering), page);
      await expect(failure(page)).toContainText(reason);
      await playground.button("Try again").click();
      await expect(playground.output).toContainText("llvm.mul");
    });
  }

  test("while the engine is still being built", async ({ playground, page }, info) => {
    const { command, finish } = buildWithoutFullEngine(info.outputPath("clone"));
    const server = spawn(process.execPath, [command, "serve", "--port", "0"]);
    try {
      const [address] = /http:\S+/.exec(await once(server.stdout, "data"));
      await page.goto(address + fragmentOf(lowering));
      await expect(failure(page)).toContainText("has not been built yet. 'npm start' says when");
      await passes(page).fill("builtin.module(cse)");
      await expect(playground.output).toContainText("arith.muli");
      finish();
      await passes(page).fill(lowering.pipeline);
      await expect(playground.output).toContainText("llvm.mul");
    } finally {
      server.kill();
    }
  });
});
