import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { Context } from "mlir-lab";
import { chunksOf, listFiles } from "../upstream/chunks.js";
import { specimensOf } from "./odd-programs.js";

export const passes = [
  ...["canonicalize", "composite-fixed-point-pass{pipeline=cse,canonicalize}", "control-flow-sink"],
  ...["cse", "inline", "loop-invariant-code-motion", "loop-invariant-subset-hoisting", "mem2reg"],
  ...["remove-dead-values", "sccp", "sroa", "strip-debuginfo", "symbol-dce", "symbol-privatize"],
  "topological-sort",
];

const folders = [
  ...["Affine", "Arith", "Bufferization", "Builtin", "Complex", "ControlFlow", "Func", "LLVMIR"],
  ...["Linalg", "Math", "MemRef", "SCF", "Tensor", "UB"],
].map((name) => `Dialect/${name}`);

const aboutPasses =
  /canonicaliz|constant-fold|^(ops|roundtrip|cse|sccp|inlining|loop-inv|symbol-dce|control-flow|mem2reg|sroa|remove-dead)/;

/** Upstream's test functions, each with the passes that its file is about. */
export async function collectSpecimens() {
  const ctx = await Context.create({ allowUnregisteredDialects: true });
  ctx.attachDiagnosticHandler(() => true);
  const files = [...folders, "Transforms"].flatMap((folder) => listFiles(folder, aboutPasses));
  const specimens = files.flatMap((file) => {
    const own = passes.filter((pass) => file.includes(`/${pass.slice(0, 5)}`));
    return chunksOf(file)
      .flatMap((chunk) => specimensOf(ctx, chunk))
      .map(({ text, names }) => ({ text, names, passes: own.length > 0 ? own : ["sccp"] }));
  });
  ctx.dispose();
  return specimens;
}

/** Yields what each pass makes of each of `count` attempts at an odd program. */
export async function* sweep(specimens, { seed, count, patience = 60_000 }) {
  for (let first = 0; first < count; ) {
    const workerData = { specimens, passes, seed, first, count };
    const worker = new Worker(new URL("odd-worker.js", import.meta.url), { workerData });
    let hangs = false;
    const watchdog = setTimeout(() => {
      hangs = true;
      worker.terminate();
    }, patience);
    let last;
    for await ([last] of on(worker, "message", { close: ["exit"] })) {
      watchdog.refresh();
      if (last.outcome) yield last;
    }
    clearTimeout(watchdog);
    if (!hangs) return;
    yield { ...last, outcome: "hang" };
    first = last.index + 1;
  }
}
