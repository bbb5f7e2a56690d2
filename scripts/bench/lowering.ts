// From tensors to llvm, here and in mlir-opt.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { engineSize } from "../engine/engine-size.ts";
import { nativeTools } from "../support/toolchain.ts";
import { matmuls, tensorsToLLVM as pipeline } from "./inputs.ts";
import { timeFurtherContext } from "./start.ts";
import { printHeading, printRow, race, timed, timedJob } from "./timing.ts";

export async function measureLowering(): Promise<void> {
  const ir = matmuls(1000);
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
