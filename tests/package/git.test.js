import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as vite from "vite";
import { expect, onTestFinished, test } from "vitest";
import { projectRoot } from "../../scripts/support/paths.ts";
import { folderWith } from "../support/command.js";
import { isLong } from "../support/extent.js";
import { emptyProject, outputOf } from "../support/packed.js";
import { browse, pageFiles } from "./browsing.js";
import { expectedResult, printingModule } from "./main-job.js";

const prefix = emptyProject();
const env = { ...process.env, NODE_ENV: "production" };
const install = (args, cwd) =>
  outputOf("npm", ["install", "--prefer-offline", "--no-audit", ...args], { cwd, env });

test("a global install from a git URL, in production, builds the last commit, which runs the main job in Node and in a bundled page", {
  skip: !isLong,
  timeout: 0,
}, async () => {
  const commit = (await outputOf("git", ["rev-parse", "HEAD"], { cwd: projectRoot })).trim();
  await install(
    ["--global", "--prefix", prefix, `git+${pathToFileURL(projectRoot)}#${commit}`],
    prefix,
  );
  const cwd = join(prefix, "lib");
  writeFileSync(join(cwd, "main.mjs"), printingModule);
  expect(await outputOf(process.execPath, ["main.mjs"], { cwd })).toBe(`${expectedResult}\n`);
  // A script takes the command to one of its dependencies.
  writeFileSync(join(cwd, "script.js"), "export default () => {};");
  const args = ["run", "/dev/null", "--script", "script.js"];
  expect(await outputOf(join(prefix, "bin/mlir-lab"), args, { cwd })).toContain("module {");

  for (const [name, text] of Object.entries(pageFiles)) writeFileSync(join(cwd, name), text);
  await vite.build({ root: cwd, configFile: false, logLevel: "error" });
  const { resultAt, close } = await browse(join(cwd, "dist"));
  onTestFinished(close);
  expect(await resultAt("index.html")).toBe(expectedResult);
});

test("an install into a project, and one in a clone, get the build's tools in production", async () => {
  // The project's own steps, around a build that takes no time.
  const { setup, prepare } = JSON.parse(readFileSync(join(projectRoot, "package.json"))).scripts;
  const repository = folderWith({
    "package.json": JSON.stringify({
      name: "stand-in",
      version: "1.0.0",
      type: "module",
      scripts: { setup, prepare, build: "npm run setup && tool > built.txt" },
      devDependencies: { tool: "file:tool" },
    }),
    "tool/package.json": JSON.stringify({ name: "tool", version: "1.0.0", bin: "tool.sh" }),
    "tool/tool.sh": "#!/bin/sh\necho built",
  });
  cpSync(join(projectRoot, "scripts/prepare.js"), join(repository, "scripts/prepare.js"));
  await install(["--package-lock-only", "--ignore-scripts"], repository);
  const commit =
    "git init -q && git add . && git -c user.name=t -c user.email=t@localhost commit -qm t";
  await outputOf("sh", ["-c", commit], { cwd: repository });

  const project = folderWith({ "package.json": "{}" });
  await install([`git+${pathToFileURL(repository)}`], project);
  await install([], repository);
  for (const folder of [join(project, "node_modules/stand-in"), repository]) {
    expect(readFileSync(join(folder, "built.txt"), "utf8")).toBe("built\n");
  }
});
