import { join } from "node:path";
import { expect, test } from "vitest";
import { patternLanguageOf } from "../../dist/lib/job/pattern-language.js";
import { distFolder } from "../../scripts/support/paths.ts";
import { cases } from "../support/cases.js";
import { folderWith, mlirLab } from "../support/command.js";
import { outputOf } from "../support/packed.js";

test("the language of every case's patterns shows in their content", () => {
  const jobs = cases.map(({ job }) => job).filter(({ patterns }) => patterns);
  expect(new Set(jobs.map((job) => job.patternLanguage))).toEqual(new Set(["pdl", "pdll", "drr"]));
  expect(jobs.filter((job) => patternLanguageOf(job.patterns) !== job.patternLanguage)).toEqual([]);
});

test.each([
  ["pdll", `\ufeff// pdl.pattern, module {\r\n\t#include "a.td"`],
  ["pdll", "Constraint C(value: Value);"],
  ["pdll", "pattern Misspelt {}"],
  ["pdl", "// Pattern A {\rmodule { pdl.pattern : benefit(1) {} }"],
  ["pdl", "#include = 1 : i32"],
  ["pdl", `"pdl.pattern"() ({})`],
  ["pdl", "// nothing yet"],
])("%s: %j", (language, text) => {
  expect(patternLanguageOf(text)).toBe(language);
});

test("patterns may come through any kind of pipe, or under any name", async () => {
  const pdll = "Pattern => replace op<math.absf>(x: Value) with x;";
  const cwd = folderWith({
    "input.mlir": "func.func @f(%x: f32) -> f32 {\n %a = math.absf %x : f32\n return %a : f32\n}",
    "patterns.txt": pdll,
  });
  const pdl = (await mlirLab(["compile", "-"], { cwd, input: pdll })).stdout;
  const running = async (file, input) =>
    (await mlirLab(["run", "input.mlir", "--patterns", file], { cwd, input })).stdout;
  const substituting = [
    `"$0" "$1" run input.mlir --patterns <(cat patterns.txt)`,
    process.execPath,
  ];
  const outputs = [
    await running("-", pdll),
    await running("-", pdl),
    await running("/dev/stdin", pdll),
    await running("patterns.txt"),
    await outputOf("bash", ["-c", ...substituting, join(distFolder, "cli/main.js")], { cwd }),
  ];
  expect(outputs).toEqual(Array(5).fill(expect.stringContaining("return %arg0")));
});
