import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { fullEngineName } from "./bundling/full-engine.ts";
import { ignoringLibraryAssets } from "./bundling/library-assets.ts";
import { scriptApi } from "./bundling/script-api.ts";
import { workerFiles } from "./bundling/worker-files.ts";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const library = here("../../dist/lib");

export default defineConfig({
  base: "./",
  plugins: [scriptApi(library), ignoringLibraryAssets()],
  resolve: { alias: { "@library": library } },
  define: {
    WASM_SIZE: statSync(`${library}/engine/mlir-lab.wasm`).size,
    FULL_WASM_NAME: JSON.stringify(fullEngineName(here("../.."))),
    FULL_WASM_SIZE:
      statSync(`${library}/engine/mlir-lab-full.wasm`, { throwIfNoEntry: false })?.size ?? 0,
  },
  // Messages name the worker's classes.
  worker: {
    format: "es",
    plugins: () => [ignoringLibraryAssets(), workerFiles()],
    rolldownOptions: {
      output: { keepNames: true },
      // A script imports the library that the worker has already.
      checks: { ineffectiveDynamicImport: false },
    },
  },
  build: {
    outDir: here("../../dist/playground"),
    emptyOutDir: true,
    license: { fileName: "licenses/playground.md" },
    target: ["chrome123", "firefox128", "safari17.5"],
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    rolldownOptions: {
      checks: { pluginTimings: false },
      input: {
        index: here("index.html"),
        course: here("course.html"),
        embed: here("embed/main.ts"),
      },
      // Other people's pages name embed.js.
      output: {
        entryFileNames: ({ name }) => (name === "embed" ? "embed.js" : "assets/[name]-[hash].js"),
      },
    },
  },
});
