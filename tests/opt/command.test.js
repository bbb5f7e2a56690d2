import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { projectRoot } from "../../scripts/support/paths.ts";
import { folderWith, mlirLab } from "../support/command.js";
import { installOpt, lit } from "../support/lit.js";
import { upstreamTests } from "../support/native.js";
import { nativeOpt } from "../support/opt.js";

const input =
  "func.func @f(%x: i32) -> i32 {\n  %y = arith.subi %x, %x : i32\n  return %y : i32\n}\n";

test("it reads standard input without a file, and writes -o only after success", async () => {
  const cwd = folderWith({});
  const expected = nativeOpt(["-canonicalize"], input);
  expect(await mlirLab(["opt", "-canonicalize"], { input })).toEqual(expected);
  expect((await mlirLab(["opt", "-canonicalize", "-o", "out"], { input, cwd })).stdout).toBe("");
  expect(readFileSync(join(cwd, "out"), "utf8")).toBe(expected.stdout);
  expect((await mlirLab(["opt", "-o=bad"], { input: "?", cwd })).code).toBe(1);
  expect(existsSync(join(cwd, "bad"))).toBe(false);
});

test("--irdl-file loads a dialect as mlir-opt does", async () => {
  const irdl = "irdl.dialect @my { irdl.operation @one { %t = irdl.is i32  irdl.results(%t) } }";
  const args = ["--split-input-file", `--irdl-file=${join(folderWith({ irdl }), "irdl")}`];
  const input = '"my.one"() : () -> i32\n// -----\n"my.one"() : () -> f32\n';
  const { code, stdout, stderr } = nativeOpt(args, input);
  expect(await mlirLab(["opt", ...args], { input })).toEqual({
    code,
    stdout,
    stderr: expect.stringContaining(stderr.split("\n")[0]),
  });
});

test("upstream's test of IRDL's variadics passes, as no note of mlir-lab's is held to its comments", async () => {
  const folder = join(upstreamTests, "Dialect/IRDL");
  const args = [`${folder}/variadics.mlir`, `--irdl-file=${folder}/variadics.irdl.mlir`];
  args.push("-split-input-file", "-verify-diagnostics");
  expect(await mlirLab(["opt", ...args])).toEqual({ ...nativeOpt(args, ""), code: 0 });
});

test.each([
  [["missing.mlir"], /missing.mlir: error: cannot read/],
  [["a.mlir", "b.mlir"], /takes one file/],
  [["-o"], /-o needs a value/],
  [["--verify-each=maybe"], /true or false/],
  [["--cse", "--pass-pipeline=any(cse)"], /can't be used with individual pass options/],
  [["--driver=fast"], /--driver must be one of/],
  [["-o", "no/such/folder"], /cannot write this file/],
])("%j exits with 1, as wrong usage does in mlir-opt", async (args, message) => {
  const outcome = await mlirLab(["opt", ...args], { input, cwd: folderWith({}) });
  expect(outcome).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(message) });
});

test("--help, --version and --show-dialects need no input", async () => {
  expect((await mlirLab(["opt", "-help"])).stdout).toMatch(/--split-input-file.*--lower-affine/s);
  expect((await mlirLab(["opt", "--version"])).stdout).toContain("MLIR 19.1.7");
  expect((await mlirLab(["opt", "--show-dialects"])).stdout).toMatch(
    /^Available Dialects: affine,.*,vector\n$/,
  );
});

test("--timeout ends a pass that never returns", async () => {
  const cwd = folderWith({
    "s.js": 'export default ({ ctx }) => ctx.registerPass("spin", () => { for (;;); });',
  });
  const { code, stderr } = await mlirLab(["opt", "--script", "s.js", "-spin", "--timeout=2"], {
    input,
    cwd,
  });
  expect([code, stderr]).toEqual([1, expect.stringContaining("stopped after 2 s")]);
});

/** The blocks of the manual's page that name a file after their language. */
function filesOfManual() {
  const fences = new MarkdownIt()
    .parse(readFileSync(join(projectRoot, "docs/opt.md"), "utf8"), {})
    .map(({ info, content }) => [/^\w+ (\S+\.\w+)$/.exec(info)?.[1], content]);
  return Object.fromEntries(fences.filter(([name]) => name));
}

test("the manual's suite passes under LLVM's lit and FileCheck, and fails on a wrong check", () => {
  const cwd = folderWith(filesOfManual());
  installOpt(cwd);
  const passing = lit(cwd);
  expect([passing.status, passing.stdout]).toEqual([0, expect.stringMatching(/Passed: 2/)]);
  const file = join(cwd, "test/expand.mlir");
  writeFileSync(file, readFileSync(file, "utf8").replace("arith.addi", "arith.muli"));
  const failing = lit(cwd);
  expect([failing.status, failing.stdout]).toEqual([
    1,
    expect.stringMatching(/FAIL: .*expand.mlir/),
  ]);
});
