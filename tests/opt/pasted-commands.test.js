import { run } from "mlir-lab";
import { expect, test } from "vitest";
import { nativeOpt } from "../support/opt.js";

const ir = `func.func @fill(%m: memref<64xf32>, %v: f32) {
  %unused = arith.constant 0 : i32
  affine.for %i = 0 to 64 {
    affine.store %v, %m[%i] : memref<64xf32>
  }
  return
}`;

const flags = ["--affine-loop-tile=tile-size=8 separate", "--lower-affine"];
const tile = '--affine-loop-tile="tile-size=8 separate"';
const nested = "func.func(affine-loop-tile{tile-size=8 separate})";

test.each([
  `${tile} -lower-affine`,
  `mlir-opt in.mlir ${tile} -lower-affine -o out.mlir`,
  `$ ./build/bin/toy-opt < in.mlir ${tile} \\\n    -lower-affine > out.mlir 2>&1 # lowers`,
  `cat in.mlir | mlir-opt-19 ${tile} \\     -lower-affine`,
  `bazel run //tools:tutorial-opt -- ${tile} --lower-affine $PWD/in.mlir`,
  `\${MLIR_OPT} ${tile} --lower-affine`,
  `mlir-lab opt in.mlir ${tile} --lower-affine`,
  `// RUN: mlir-opt %s ${tile} -lower-affine | FileCheck %s --check-prefix NO-OPT`,
  `// RUN: mlir-opt %s \\\r\n// RUN:   ${tile} \\\r\n// RUN: -lower-affine\r\n\r\n// CHECK: it's`,
  `// RUN: mlir-opt %s ${tile} \\ // RUN:   -lower-affine`,
  `// RUN: mlir-opt %s -p 'builtin.module(${nested})' | mlir-opt | mlir-opt -lower-affine`,
  `mlir-opt --pass-pipeline="builtin.module( \\\n ${nested}, \\\n lower-affine)"`,
])("%j gives mlir-opt's output", async (pipeline) => {
  const { status, output, diagnostics } = await run({ ir, pipeline });
  expect([status, diagnostics, `${output}\n`]).toEqual(["ok", [], nativeOpt(flags, ir).stdout]);
});

test("without passes nothing is folded, and the flags of reading and printing hold", async () => {
  const input = `${ir}\n"my.op"() {a = dense<[1, 2]> : tensor<2xi8>} : () -> ()`;
  const args = [
    "-allow-unregistered-dialect",
    "-mlir-print-op-generic",
    "-mlir-elide-elementsattrs-if-larger=1",
  ];
  const { output } = await run({ ir: input, pipeline: `mlir-opt ${args.join(" ")}` });
  expect(`${output}\n`).toBe(nativeOpt(args, input).stdout);
});

test("a script's pass can be a flag", async () => {
  const script = `export default ({ ctx }) => ctx.registerPass("say", (op, { options }) =>
    op.location.emitWarning(options.word), { options: { word: { type: "string" } } });`;
  const options = { pipelineOnly: true };
  const { diagnostics } = await run({ ir, script, options, pipeline: "my-opt --say=word=hello" });
  expect(diagnostics.map(({ message }) => message)).toEqual(["hello"]);
});

test("what takes no effect is named", async () => {
  const pipeline = `// RUN: mlir-opt %s -split-input-file -cse | mlir-cpu-runner -e main | FileCheck %s
    // RUN: mlir-opt %s -lower-affine`;
  const { output, diagnostics } = await run({ ir, pipeline });
  expect(`${output}\n`).toBe(nativeOpt(["-cse"], ir).stdout);
  expect(diagnostics).toMatchObject([
    {
      code: "command-partly-used",
      message: expect.stringMatching(/--split-input-file, mlir-cpu-runner, the other commands$/),
    },
  ]);
});

test.each([
  ["mlir-opt -p 'any(cse)", /has a ' that nothing closes/],
  ["// RUN: toyc %s -emit=mlir", /no call of mlir-opt/],
  ["mlir-opt --canonicalise", /did you mean 'canonicalize'/],
  ["mlir-opt -p cse", /wrap the pipeline/],
])("%j is an error in the pipeline", async (pipeline, message) => {
  const { status, diagnostics } = await run({ ir, pipeline });
  expect([status, diagnostics[0].file]).toEqual(["error", "<pipeline>"]);
  expect(JSON.stringify(diagnostics)).toMatch(message);
});
