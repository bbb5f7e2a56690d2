import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { engineSize } from "../../scripts/build/engine-size.ts";
import { projectRoot } from "../../scripts/build/paths.ts";
import { condaPrefix } from "../../scripts/build/toolchain.ts";
import { outputOf, packedProject } from "../support/packed.js";
import { expectedResult, printingModule } from "./main-job.js";

const { folder, tarball, files } = await packedProject();
writeFileSync(join(folder, "main.js"), printingModule);

test.each([20, 26])(
  "the main job and the command run in Node %i, with no toolchain",
  async (major) => {
    const prefix = condaPrefix(`node-${major}`, [`nodejs=${major}`], "skip this test");
    const node = (...args) => outputOf(join(prefix, "bin/node"), args, { cwd: folder, env: {} });
    expect(await node("main.js")).toBe(`${expectedResult}\n`);

    const inputs = join(projectRoot, "tests/cases/callbacks/01-fold-in-javascript");
    const flags = { patterns: "patterns.mlir", dialect: "dialect.mlir", script: "script.js" };
    const args = Object.entries(flags).map(([flag, file]) => `--${flag}=${join(inputs, file)}`);
    const command = ["node_modules/.bin/mlir-lab", "run", join(inputs, "input.mlir"), ...args];
    expect(await node(...command)).toContain("{value = 8 : i32}");
  },
);

test("the tarball holds what users need, with the licences, and nothing else", () => {
  expect(files.filter((path) => !path.startsWith("dist/")).sort()).toEqual([
    "LICENSE",
    "NOTICE",
    "README.md",
    "package.json",
  ]);
  expect(files).toEqual(
    expect.arrayContaining([
      "dist/lib/index.d.ts",
      "dist/lib/engine/mlir-lab.wasm",
      "dist/licenses/llvm.txt",
      "dist/playground/index.html",
    ]),
  );
  expect(files.filter((path) => /\.(map|tsbuildinfo|c|h|o)$|\.test\./.test(path))).toEqual([]);
});

test.each([
  ["publint", ["run", "--strict"]],
  // The engine is exported for bundlers to copy, and is no module.
  ["attw", ["--exclude-entrypoints", "mlir-lab.wasm", "--profile", "esm-only"]],
])("%s finds nothing wrong", async (tool, args) => {
  const program = join(projectRoot, "node_modules/.bin", tool);
  await expect(outputOf(program, [...args, tarball], { cwd: folder })).resolves.toBeTypeOf(
    "string",
  );
});

test("the engine is at most 1.5 MB with brotli", () => {
  expect(engineSize().brotli).toBeLessThanOrEqual(1_500_000);
});
