// The packed package in a page, by each way in which people get code there.

import { copyFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import esbuild from "esbuild";
import * as vite from "vite";
import { afterAll, expect, onTestFinished, test } from "vitest";
import webpack from "webpack";
import { packedProject } from "../support/packed.js";
import { browse, pageFiles, pageOf } from "./browsing.js";
import { expectedResult } from "./main-job.js";

const { folder } = await packedProject();
const files = {
  ...pageFiles,
  "worker.js": `import { result } from "./job.js";\nresult.then(postMessage);`,
  "with-worker.js": `const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => { window.result = data; };`,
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

const { resultAt, close } = await browse(folder);
afterAll(close);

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

test("esbuild, which leaves the engines' files to be copied beside the bundle", async () => {
  const outdir = join(folder, "esbuild");
  await esbuild.build({
    entryPoints: [join(folder, "page.js")],
    bundle: true,
    format: "esm",
    outdir,
  });
  const { resolve } = createRequire(join(folder, "page.js"));
  for (const file of ["mlir-lab.wasm", "mlir-lab-full.wasm", "ods-includes.json"]) {
    copyFileSync(resolve(`mlir-lab/${file}`), join(outdir, file));
  }
  expect(await resultAt("esbuild.html")).toBe(expectedResult);
});
