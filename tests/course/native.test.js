// The project of docs/native.md: the last lesson's files, with its script written again in C++.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { distFolder, projectRoot } from "../../scripts/support/paths.ts";
import { findToolchain, nativeTools } from "../../scripts/support/toolchain.ts";
import { folderWith } from "../support/command.js";
import { isLong } from "../support/extent.js";
import { installOpt, lit } from "../support/lit.js";

const lesson = join(distFolder, "lessons/40-take-home");
const allPassed = { status: 0, stdout: expect.stringMatching(/Passed: 3/) };

function project() {
  const cwd = folderWith({});
  for (const folder of ["native", "starter", "solution"]) {
    cpSync(join(lesson, folder), cwd, { recursive: true });
  }
  return cwd;
}

test("the page quotes the project's files as they are", () => {
  const cwd = project();
  const files = { "js fragment": "script.js", cpp: "tune-opt.cpp", pdll: "patterns.pdll" };
  const quotes = new MarkdownIt()
    .parse(readFileSync(join(projectRoot, "docs/native.md"), "utf8"), {})
    .filter(({ info }) => info in files);
  expect(new Set(quotes.map(({ info }) => info)).size).toBe(3);
  for (const { info, content } of quotes) {
    const file = readFileSync(join(cwd, files[info]), "utf8");
    for (const piece of content.split("\n\n")) expect(file).toContain(piece);
  }
});

test("its lit suite passes in mlir-lab, but not without the student's pattern", () => {
  const cwd = project();
  installOpt(cwd);
  expect(lit(cwd, "-D", "lab")).toMatchObject(allPassed);
  writeFileSync(join(cwd, "patterns.pdll"), readFileSync(join(lesson, "starter/patterns.pdll")));
  const { stdout } = lit(cwd, "-D", "lab", "--filter", "canonicalize");
  expect(stdout).toMatch(/FAIL: .*canonicalize.mlir.*CHECK-NEXT: expected string not found/s);
});

test.runIf(isLong)("it builds against native MLIR, and passes the same suite", () => {
  const cwd = project();
  const cmake = (...args) => execFileSync(findToolchain().cmake, args, { cwd });
  cmake("-B", "build", `-DCMAKE_PREFIX_PATH=${dirname(nativeTools())}`);
  cmake("--build", "build");
  expect(lit(cwd)).toMatchObject(allPassed);
});
