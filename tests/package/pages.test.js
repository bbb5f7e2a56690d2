// The packed package in a page, by each way in which people get code there.

import { once } from "node:events";
import { copyFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { chromium } from "@playwright/test";
import esbuild from "esbuild";
import sirv from "sirv";
import * as vite from "vite";
import { afterAll, expect, onTestFinished, test } from "vitest";
import webpack from "webpack";
import { requireOnPath } from "../../scripts/support/commands.ts";
import { packedProject } from "../support/packed.js";
import { expectedResult, mainJobModule } from "./main-job.js";

const { folder } = await packedProject();
const pageOf = (script, head = "") =>
  `<!doctype html>${head}<script type="module" src="${script}"></script>`;
const files = {
  "job.js": mainJobModule,
  "page.js": `import { result } from "./job.js";\nresult.then((text) => { document.title = text; });`,
  "worker.js": `import { result } from "./job.js";\nresult.then(postMessage);`,
  "with-worker.js": `const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => { document.title = data; };`,
  "index.html": pageOf("./page.js"),
  "worker.html": pageOf("./with-worker.js"),
  "webpack.html": pageOf("./webpack/main.js"),
  "webpack-worker.html": pageOf("./webpack/worker.js"),
  "esbuild.html": pageOf("./esbuild/page.js"),
  "plain.html": pageOf(
    "./page.js",
    `<script type="importmap">{"imports": {"mlir-lab": "./node_modules/mlir-lab/dist/lib/index.js"}}</script>`,
  ),
};
for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

const browser = await chromium.launch({ executablePath: requireOnPath("chromium", "Install it.") });
const server = createServer(sirv(folder, { dev: true })).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(async () => {
  await browser.close();
  server.close();
});

async function resultAt(path, base = `http://127.0.0.1:${server.address().port}/`) {
  const page = await browser.newPage();
  const failure = new Promise((resolve) => page.on("pageerror", (error) => resolve(String(error))));
  await page.goto(new URL(path, base).href);
  const title = page.waitForFunction(() => document.title, null, { timeout: 120_000 });
  return Promise.race([failure, title.then((handle) => handle.jsonValue())]);
}

const viteSettings = { root: folder, configFile: false, logLevel: "error" };

test("a plain page with an import map", async () => {
  expect(await resultAt("plain.html")).toBe(expectedResult);
});

test("Vite's development server", async () => {
  const dev = await vite.createServer({ ...viteSettings, server: { host: "127.0.0.1", port: 0 } });
  onTestFinished(() => dev.close());
  const [base] = (await dev.listen()).resolvedUrls.local;
  expect(await resultAt("index.html", base)).toBe(expectedResult);
  expect(await resultAt("worker.html", base)).toBe(expectedResult);
});

test.each(["index.html", "worker.html"])("Vite's build of %s", async (page) => {
  const build = { outDir: "vite", rolldownOptions: { input: join(folder, page) } };
  await vite.build({ ...viteSettings, base: "./", build });
  expect(await resultAt(`vite/${page}`)).toBe(expectedResult);
});

test("webpack, in a page and in a worker", async () => {
  const stats = await promisify(webpack)({
    mode: "production",
    context: folder,
    entry: { main: "./page.js", worker: "./with-worker.js" },
    output: { path: join(folder, "webpack"), publicPath: "/webpack/" },
    optimization: { minimize: false },
  });
  expect(stats.compilation.errors).toEqual([]);
  expect(await resultAt("webpack.html")).toBe(expectedResult);
  expect(await resultAt("webpack-worker.html")).toBe(expectedResult);
});

test("esbuild, which leaves the engine's two files to be copied beside the bundle", async () => {
  const outdir = join(folder, "esbuild");
  await esbuild.build({
    entryPoints: [join(folder, "page.js")],
    bundle: true,
    format: "esm",
    outdir,
  });
  const { resolve } = createRequire(join(folder, "page.js"));
  for (const file of ["mlir-lab.wasm", "ods-includes.json"]) {
    copyFileSync(resolve(`mlir-lab/${file}`), join(outdir, file));
  }
  expect(await resultAt("esbuild.html")).toBe(expectedResult);
});
