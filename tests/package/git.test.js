import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { projectRoot } from "../../scripts/build/paths.ts";
import { emptyProject, outputOf } from "../support/packed.js";
import { expectedResult, printingModule } from "./main-job.js";

const cwd = emptyProject();

test("an install from a git URL builds the last commit, which runs the main job", {
  timeout: 0,
}, async () => {
  const commit = (await outputOf("git", ["rev-parse", "HEAD"], { cwd: projectRoot })).trim();
  const url = `git+${pathToFileURL(projectRoot)}#${commit}`;
  await outputOf("npm", ["install", "--prefer-offline", "--no-audit", url], { cwd });
  writeFileSync(join(cwd, "main.js"), printingModule);
  expect(await outputOf(process.execPath, ["main.js"], { cwd })).toBe(`${expectedResult}\n`);
});
