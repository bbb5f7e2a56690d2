import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { nativeTools } from "../../scripts/support/toolchain.ts";
import { folderWith, mlirLab } from "../support/command.js";
import { addition, bodyOf } from "../support/rewriting.js";

const files = {
  "in put.mlir": addition,
  "rules/Left.PDLL": `#include "shared.pdll"\nPattern Left => replace op<arith.addi>(x: Value, y: Any) with x;`,
  "rules/shared.pdll": "Constraint Any(v: Value) {}",
};
const left = ["in put.mlir", "--patterns", "rules/Left.PDLL"];
const inFolder = (args, more, input) =>
  mlirLab(args, { cwd: folderWith({ ...files, ...more }), input });

test("run prints the IR and nothing else", async () => {
  const { code, stdout, stderr } = await inFolder(["run", ...left]);
  expect([code, bodyOf(stdout), stderr]).toEqual([0, ["return %arg0 : i32"], ""]);
});

test("an error in standard input is shown with its line and a caret", async () => {
  const { code, stdout, stderr } = await mlirLab(["run", "-"], { input: "\n\tarith.nope" });
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(
    /^<stdin>:2:2: error: custom op 'arith.nope' is unknown\n\tarith.nope\n\t\^\n$/,
  );
});

test("the input may be bytecode, from a file or a pipe, but the patterns may not", async () => {
  const bytecode = execFileSync(join(nativeTools(), "mlir-opt"), ["--emit-bytecode"], {
    input: addition,
  });
  const more = { "in.mlirbc": bytecode, "cut.mlirbc": bytecode.subarray(0, 60) };
  for (const input of ["in.mlirbc", "-"]) {
    const { stdout } = await inFolder(["run", input, ...left.slice(1)], more, bytecode);
    expect(bodyOf(stdout)).toEqual(["return %arg0 : i32"]);
  }
  expect((await inFolder(["run", "cut.mlirbc"], more)).stderr).toMatch(/^cut.mlirbc.* error: /);
  const { stderr } = await inFolder(["run", "in.mlirbc", "--patterns", "in.mlirbc"], more);
  expect(stderr).toContain("only the input may be bytecode");
});

test("control characters in a file do not reach the terminal", async () => {
  const { stderr } = await mlirLab(["run", "-"], { input: "\u001b[2J" });
  expect([stderr.includes("\u001b"), stderr.includes("\\x1b[2J")]).toEqual([false, true]);
});

test("-o writes the file, and leaves it alone after an error", async () => {
  const cwd = folderWith(files);
  expect((await mlirLab(["run", ...left, "-o", "out.mlir"], { cwd })).stdout).toBe("");
  await mlirLab(["run", ...left, "-o", "out.mlir", "--pass-pipeline", "nope"], { cwd });
  await mlirLab(["run", "missing.mlir", "-o", "new.mlir"], { cwd });
  expect(bodyOf(readFileSync(join(cwd, "out.mlir")))).toEqual(["return %arg0 : i32"]);
  expect(existsSync(join(cwd, "new.mlir"))).toBe(false);
});

test("--trace lists the steps on standard error", async () => {
  expect((await inFolder(["run", ...left, "--trace"])).stderr.split("\n")).toEqual([
    "step 1: pattern Left (benefit 0) at in put.mlir:2:8",
    "  with x = %arg0, y = %arg1",
    "  - %0 = arith.addi %arg0, %arg1 : i32",
    "  - return %0 : i32",
    "  + return %arg0 : i32",
    "",
  ]);
});

test("explain and compile print for people", async () => {
  expect((await inFolder(["explain", ...left])).stdout).toBe(
    "in put.mlir:2:8: pattern 'Left' matches 'arith.addi'\n  with x = %a, y = %b\n",
  );
  expect((await inFolder(["explain", ...left, "--step", "1"])).stdout).toContain("no op bears");
  expect((await inFolder(["compile", "rules/Left.PDLL"])).stdout).toContain("@Left : benefit(0)");
});

test("--help and --version", async () => {
  expect(await mlirLab(["--help"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("--timeout"),
  });
  expect((await mlirLab(["--version"])).stdout).toMatch(
    /^mlir-lab \d+\.\d+\.\d+ \(MLIR 19\.1\.7\)\n$/,
  );
});

describe("scripts", () => {
  const withScript = (script, ...args) =>
    inFolder(["run", "in put.mlir", "--script", "s.js", ...args], { "s.js": script });

  test("their output keeps out of the JSON, and they may import Node's modules", async () => {
    const script = `import { sep } from "node:path"; export default () => console.log("hello", sep);`;
    const { stdout, stderr } = await withScript(script, "--json");
    expect([JSON.parse(stdout).status, stderr]).toEqual(["ok", "hello /\n"]);
  });

  test.each([
    ["exits", "export default () => process.exit(0);"],
    ["waits for ever", "export default () => new Promise(() => {});"],
  ])("one that %s is an error", async (_, script) => {
    expect(await withScript(script)).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("s.js:1:1: error:"),
    });
  });
});

test.each([
  [["run", "missing.mlir"], /^missing.mlir: error: cannot read this file: no such file/],
  [["run", "rules"], /^rules: error: cannot read this file/],
  [["run", "in put.mlir", "--patterns", "utf16.mlir"], /^utf16.mlir: error: .*UTF-8/],
  [["run", "in put.mlir", "-o", "no/such/folder"], /^no\/such\/folder: error: cannot write/],
  [
    ["run", "in put.mlir", "--pass-pipeline", "builtin.module(nope)"],
    /^<pipeline>:1:16: error: 'nope'/,
  ],
])("%j is an error, with no stack trace", async (args, message) => {
  const more = { "utf16.mlir": Buffer.from("\ufeff// patterns", "utf16le") };
  const { code, stderr } = await inFolder(args, more);
  expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(JSON.parse((await inFolder([...args, "--json"], more)).stdout).status).toBe("error");
});

test.each([
  [[], /name a command/],
  [["rnu", "a"], /no command 'rnu'/],
  [["run"], /needs a file/],
  [["run", "a", "b"], /takes one file/],
  [["run", "a", "--fast"], /--fast/],
  [["run", "a", "--port", "1"], /run has no option --port/],
  [["run", "a", "--patterns", "b", "--patterns", "c"], /given twice/],
  [["run", "a", "--timeout", "soon"], /number of seconds/],
  [["run", "a", "--max-rewrites", "1.5"], /whole number/],
  [["run", "-", "--patterns", "-"], /only one file/],
  [["explain", "a"], /needs --patterns/],
])("%j is wrong usage", async (args, message) => {
  expect(await mlirLab(args)).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test("--check makes a counterexample an error, and says how far it looked otherwise", async () => {
  const wrong = await inFolder(["run", ...left, "--check"]);
  expect([wrong.code, wrong.stdout]).toEqual([1, ""]);
  expect(wrong.stderr).toMatch(
    /^in put.mlir:1:1: error: .*for a = 0, b = 1 the input gives 1, your result gives 0/,
  );
  const ir = addition.replace("arith.addi %a, %b", "arith.subi %a, %a");
  const right = await mlirLab(["run", "-", "--check"], { input: ir });
  expect([right.code, right.stderr]).toEqual([
    0,
    expect.stringMatching(/^check: .*sample.*no proof\n$/),
  ]);
});
