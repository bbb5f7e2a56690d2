// From tensors to llvm, here and in mlir-opt.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { engineSize } from "../engine/engine-size.ts";
import { nativeTools } from "../support/toolchain.ts";
import { timeFurtherContext } from "./start.ts";
import { printHeading, printRow, race, timed, timedJob } from "./timing.ts";

const pipeline = `builtin.module(${[
  "one-shot-bufferize{bufferize-function-boundaries}",
  "func.func(convert-linalg-to-loops)",
  "convert-scf-to-cf",
  "expand-strided-metadata",
  "finalize-memref-to-llvm",
  "convert-arith-to-llvm",
  "convert-func-to-llvm",
  "convert-cf-to-llvm",
  "reconcile-unrealized-casts",
]})`;

function matmul(index: number): string {
  const type = `tensor<${4 + (index % 60)}x${4 + (index % 60)}xf32>`;
  return `func.func @f${index}(%a: ${type}, %b: ${type}, %c: ${type}) -> ${type} {
  %r = linalg.matmul ins(%a, %b : ${type}, ${type}) outs(%c : ${type}) -> ${type}
  return %r : ${type}
}
`;
}

export async function measureLowering(): Promise<void> {
  const ir = Array.from({ length: 1000 }, (_, index) => matmul(index)).join("");
  const args = ["--mlir-disable-threading", `--pass-pipeline=${pipeline}`];
  const options = { input: ir, encoding: "utf8", maxBuffer: 2 ** 30 } as const;
  const natively = () =>
    timed(() => spawnSync(join(nativeTools(), "mlir-opt"), args, options).stdout);
  const name = "1,000 matmul functions";
  const [ours = 0, native = 0] = await race(name, [() => timedJob({ ir, pipeline }), natively], 5);
  printHeading("from tensors to llvm", "mlir-lab, ms", "mlir-opt, ms", "ratio");
  printRow(name, ours, native, ours / native);

  const furtherContext = await timeFurtherContext("full", 21);
  const { plain, brotli } = engineSize("full");
  printHeading("the full engine", "measured");
  printRow("a further context, ms", furtherContext);
  printRow("MB", plain / 1e6);
  printRow("with brotli, MB", brotli / 1e6);
}
