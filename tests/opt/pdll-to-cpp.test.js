import { join } from "node:path";
import { run } from "mlir-lab";
import { expect, test } from "vitest";
import { llvmSource } from "../../scripts/support/paths.ts";
import { cases } from "../support/cases.js";
import { folderWith, mlirLab } from "../support/command.js";
import { runNative } from "../support/native.js";
import { chunksOf, listFiles } from "../upstream/chunks.js";

const compile = (patterns, more) =>
  run({
    ir: "",
    patterns,
    patternLanguage: "pdll",
    emit: "cpp",
    fileNames: { patterns: "<stdin>" },
    ...more,
  });

const compileNatively = (patterns) =>
  runNative("mlir-pdll", ["-x", "cpp", "-I", join(llvmSource, "mlir/include")], patterns);

const sources = [
  ...cases
    .filter(
      ({ title, patternFile }) =>
        /^(rewrites|callbacks)/.test(title) && patternFile === "patterns.pdll",
    )
    .map(({ title, job }) => [title, job.patterns]),
  ...listFiles("mlir-pdll/CodeGen/CPP", /\.pdll$/).flatMap((file) =>
    chunksOf(file).map((chunk, index) => [`${file} ${index}`, chunk]),
  ),
];

test.each(sources)(
  "%s gives mlir-pdll's C++, or a warning that there is none",
  async (_, patterns) => {
    const expected = compileNatively(patterns);
    const { status, output, diagnostics } = await compile(patterns);
    const isWarned = diagnostics.some(({ code }) => code === "native-tools-refuse");
    if (expected.ok) expect([output, isWarned]).toEqual([expected.stdout, false]);
    else expect(isWarned || status === "error").toBe(true);
  },
);

test("a dialect's type literal gets a warning at its place", async () => {
  const patterns = 'Pattern {\n  erase op<my.op> -> (type<"!llvm.ptr">);\n}';
  expect(compileNatively(patterns).ok).toBe(false);
  const { status, output, diagnostics } = await compile(patterns);
  expect([status, output]).toEqual(["ok", expect.stringContaining("!llvm.ptr")]);
  expect(diagnostics).toMatchObject([
    { severity: "warning", code: "native-tools-refuse", line: 2 },
  ]);
});

test("a result's name that only --dialect gives gets a warning", async () => {
  const text = `include "mlir/IR/OpBase.td"
    def My : Dialect { let name = "my"; }
    def OneOp : Op<My, "one"> { let results = (outs I32:$out); }`;
  const patterns = "Pattern { let one = op<my.one>; replace op<my.copy>(one.out) with one; }";
  expect(compileNatively(patterns).ok).toBe(false);
  const { status, diagnostics } = await compile(patterns, {
    dialects: [{ language: "ods", text }],
  });
  expect([status, diagnostics.at(-1)?.code]).toEqual(["ok", "native-tools-refuse"]);
});

test("the command prints it, and refuses PDL", async () => {
  const input = "Pattern Drop => erase op<my.op>;\n";
  expect((await mlirLab(["compile", "-", "--to", "cpp"], { input })).stdout).toBe(
    compileNatively(input).stdout,
  );
  const cwd = folderWith({ "p.mlir": "" });
  const refused = await mlirLab(["compile", "p.mlir", "--to=cpp"], { cwd });
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining("only PDLL")]);
});
