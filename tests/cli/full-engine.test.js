import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, mlirLab } from "../support/command.js";
import { inFolder, vectorLesson } from "../support/lessons.js";
import { buildWithoutFullEngine } from "../support/unfinished-build.js";

test("a lesson that needs the full engine is checked and graded, with no flag", async () => {
  const cwd = folderWith({
    ...inFolder("lesson", vectorLesson),
    "class/right.js": vectorLesson["solution/script.js"],
    "class/wrong.js": vectorLesson["starter/script.js"],
  });
  expect(await mlirLab(["lesson", "check", "lesson"], { cwd })).toMatchObject({ code: 0 });
  const { stdout } = await mlirLab(["grade", "lesson", "class", "--json"], { cwd });
  expect(JSON.parse(stdout).submissions).toMatchObject([
    { status: "passed" },
    { status: "failed", message: expect.stringContaining("should contain 'vector.broadcast'") },
  ]);
});

test.each(["small", "full"])("--engine %s also goes with the greedy driver", async (engine) => {
  const input = `func.func @f() -> i8 {
    %a = arith.constant 3 : i8
    %r = arith.muli %a, %a : i8
    return %r : i8
  }`;
  expect(await mlirLab(["run", "-", "--engine", engine], { input })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("arith.constant 9 : i8"),
  });
});

test("before the full engine is built, what needs it says so, and the rest works", () => {
  const cwd = folderWith({ "input.mlir": "func.func private @f()" });
  const { command } = buildWithoutFullEngine(join(cwd, "clone"));
  const run = (...args) =>
    spawnSync(process.execPath, [command, ...args], { cwd, encoding: "utf8" });
  const withPass = (pass) => run("run", "input.mlir", `--pass-pipeline=builtin.module(${pass})`);
  const refusal = { status: 1, stderr: expect.stringMatching(/full engine has not been built/) };

  expect(withPass("cse")).toMatchObject({ status: 0 });
  expect(withPass("convert-to-llvm")).toMatchObject(refusal);
  expect(run("site", "out")).toMatchObject(refusal);
  expect(existsSync(join(cwd, "out"))).toBe(false);
});
