// Generated programs print what the native runner prints, and upstream's passes do not change that.

import fc from "fast-check";
import { run } from "mlir-lab";
import { expect, test } from "vitest";
import { runs, seed } from "../support/extent.js";
import { passesToLLVM, runNative, runNatively } from "../support/native.js";
import { Tally } from "../support/tally.js";
import { choiceLists } from "./generators.js";
import { randomProgram } from "./programs.js";

const programs = (count) => fc.sample(choiceLists, { seed, numRuns: count }).map(randomProgram);
const bufferize =
  "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops}";
const lowering = passesToLLVM.map((flag) =>
  flag.slice(2).replace(/^lower-vector.*/, "func.func($&)"),
);
const timeout = 1_800_000;

test("exec prints what mlir-cpu-runner prints", { timeout }, async () => {
  const pipeline = `--pass-pipeline=builtin.module(convert-elementwise-to-linalg,${bufferize},${lowering})`;
  for (const { f, main } of programs(runs(40, 400))) {
    const ir = `${f}\n${main}`;
    const native = runNatively(runNative("mlir-opt", [pipeline], ir).stdout);
    expect(native.ok, native.stderr + ir).toBe(true);
    const { execution, diagnostics } = await run({ ir, exec: true });
    expect({ diagnostics, printed: execution?.printed }, ir).toEqual({
      diagnostics: [],
      printed: native.stdout,
    });
  }
});

const inFunctions = (passes) => passes.map((pass) => `func.func(${pass})`);
const anywhere = [
  "canonicalize",
  "cse",
  "sccp",
  "loop-invariant-code-motion",
  "control-flow-sink",
  "mem2reg",
  "int-range-optimizations",
];
const onTensors = [
  ...anywhere,
  "linalg-generalize-named-ops",
  "linalg-fuse-elementwise-ops",
  "fold-tensor-subset-ops",
  "linalg-fold-unit-extent-dims",
  "eliminate-empty-tensors",
  "scf-for-loop-peeling",
];
const onBuffers = [
  ...anywhere,
  "drop-equivalent-buffer-results",
  "fold-memref-alias-ops",
  "convert-linalg-to-affine-loops",
  "convert-linalg-to-parallel-loops",
  "buffer-deallocation-pipeline",
  ...inFunctions([
    "affine-loop-unroll{unroll-factor=2}",
    "affine-loop-normalize",
    "affine-simplify-structures",
    "buffer-hoisting",
    "scf-for-to-while",
  ]),
];

test("a check finds no counterexample to upstream's passes", { timeout }, async () => {
  const tally = new Tally();
  const count = runs(30, 300);
  for (const { f, choose } of programs(count)) {
    const some = (passes) => [choose.pick(passes), choose.pick(passes)];
    const stages = [
      ["convert-elementwise-to-linalg", ...some(onTensors)],
      [bufferize, ...some(onBuffers)],
      lowering,
    ];
    const pipeline = `builtin.module(${stages.slice(0, 1 + choose.below(3))})`;
    const { check, failedPass, diagnostics } = await run({ ir: f, pipeline, check: true });
    tally.count(check?.verdict ?? `no check, as ${failedPass} fails`);
    if (failedPass) continue;
    expect(check?.verdict ?? diagnostics, `${check?.summary}\n${pipeline}\n${f}`).not.toMatch(
      /differs|unknown/,
    );
  }
  tally.show("checks of upstream's passes");
  tally.expectAtLeast({ agrees: count * 0.8 });
});
