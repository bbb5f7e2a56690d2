import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { engineSize } from "../../scripts/engine/engine-size.ts";
import { distFolder, projectRoot } from "../../scripts/support/paths.ts";
import { condaPrefix } from "../../scripts/support/toolchain.ts";
import { outputOf, packedProject } from "../support/packed.js";
import { expectedResult, printingModule } from "./main-job.js";

const { folder, tarball, files } = await packedProject();
const installed = join(folder, "node_modules/mlir-lab");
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
  expect(files.filter((path) => !/^(dist|docs)\//.test(path)).sort()).toEqual([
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
      "dist/playground/api/mlir-lab.html",
      "docs/api/mlir-lab.md",
    ]),
  );
  expect(files.filter((path) => /\.(map|tsbuildinfo|c|h|o)$|\.test\./.test(path))).toEqual([]);
});

test("the tarball holds each engine once, and no other large file twice", () => {
  expect(files.filter((path) => path.endsWith(".wasm"))).toHaveLength(2);
  const large = files
    .map((path) => readFileSync(join(installed, path), "latin1"))
    .filter(({ length }) => length > 100_000);
  expect(new Set(large).size).toBe(large.length);
});

test("every link in the README and the docs leads to a file of the tarball", () => {
  const targets = files
    .filter((path) => /^(README|docs\/.*)\.md$/.test(path))
    .flatMap((page) => {
      const prose = readFileSync(join(installed, page), "utf8").replace(/```.*?```|`.*?`/gs, "");
      return Array.from(prose.matchAll(/\]\((?!\w+:)([^)#]+)/g), ([, to]) =>
        join(dirname(page), to),
      );
    });
  expect(targets).toContain("docs/playground.png");
  expect(targets.filter((path) => !files.includes(path))).toEqual([]);
});

test("serve and site give every file of the playground", async () => {
  const command = join(installed, "dist/cli/main.js");
  await outputOf(process.execPath, [command, "site", "site"], { cwd: folder });
  const server = spawn(process.execPath, [command, "serve", "--port", "0"]);
  onTestFinished(() => void server.kill());
  const [base] = /http:\S+/.exec(await once(server.stdout, "data"));

  const assets = readdirSync(join(distFolder, "playground/assets")).map((name) => `assets/${name}`);
  expect(assets.filter((path) => path.endsWith(".wasm"))).toHaveLength(2);
  for (const path of assets) {
    const built = readFileSync(join(distFolder, "playground", path));
    const response = await fetch(base + path);
    const copies = [
      Buffer.from(await response.arrayBuffer()),
      readFileSync(join(folder, "site", path)),
    ];
    expect(
      copies.map((copy) => copy.equals(built)),
      path,
    ).toEqual([true, true]);
    expect(response.headers.get("content-type") === "application/wasm").toBe(
      path.endsWith(".wasm"),
    );
  }
  expect((await fetch(`${base}engine/mlir-lab.wasm`)).status).toBe(404);
});

test.each([
  ["publint", ["run", "--strict"]],
  // The engine is exported for bundlers to copy, and is no module.
  [
    "attw",
    ["--exclude-entrypoints", "mlir-lab.wasm", "mlir-lab-full.wasm", "--profile", "esm-only"],
  ],
])("%s finds nothing wrong", async (tool, args) => {
  const program = join(projectRoot, "node_modules/.bin", tool);
  await expect(outputOf(program, [...args, tarball], { cwd: folder })).resolves.toBeTypeOf(
    "string",
  );
});

test("the engine is at most 1.6 MB with brotli", () => {
  expect(engineSize().brotli).toBeLessThanOrEqual(1_600_000);
});

test("the full engine is at most 3.5 MB with brotli", { timeout: 0 }, () => {
  expect(engineSize("full").brotli).toBeLessThanOrEqual(3_500_000);
});
