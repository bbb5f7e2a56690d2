// Runs upstream's folders and passes on odd programs, in a thread that a test can give up on.

import { parentPort, workerData } from "node:worker_threads";
import fc from "fast-check";
import {
  applyPatternsGreedily,
  Context,
  EngineError,
  MLIRError,
  Module,
  PassManager,
  RewritePatternSet,
} from "mlir-lab";
import { Choices, choiceLists } from "./generators.js";
import { oddProgram } from "./odd-programs.js";

const { specimens, passes, seed, first, count } = workerData;
const names = [...new Set(specimens.flatMap((specimen) => specimen.names))].sort();
const holders = new Map(names.map((name) => [name, []]));
for (const specimen of specimens) {
  for (const name of new Set(specimen.names)) holders.get(name).push(specimen);
}

let ctx;
async function freshContext() {
  ctx?.dispose();
  ctx = await Context.create({ allowUnregisteredDialects: true });
  ctx.attachDiagnosticHandler(() => true);
}

function transform(ir, pass) {
  const module = Module.parse(ctx, ir);
  const { converged } = pass
    ? PassManager.parse(ctx, `builtin.module(${pass})`).run(module, { maxRewrites: 2000 })
    : applyPatternsGreedily(module, new RewritePatternSet(ctx).freeze(), { maxRewrites: 2000 });
  const output = module.toString();
  module.dispose();
  return { converged, output };
}

function outcomeOf(ir, pass) {
  let outcome = "refused";
  try {
    const { converged, output } = transform(ir, pass);
    outcome = "output that does not parse";
    Module.parse(ctx, output).dispose();
    return { outcome: converged ? "ok" : "not converged", output };
  } catch (error) {
    if (error instanceof MLIRError) return { outcome, message: error.message };
    if (!(error instanceof EngineError)) throw error;
    const { failure, message, culprit, lastValidIR } = error;
    return { outcome: failure, message, culprit, lastValidIR };
  }
}

for (let index = first; index < count; index++) {
  if (!ctx || ctx.isDisposed || index % 500 === 0) await freshContext();
  const choose = new Choices(fc.sample(choiceLists, { seed: seed * 1e7 + index, numRuns: 1 })[0]);
  // Every op gets its turn, and common ones get more.
  const name = choose.chance(50) ? choose.pick(names) : choose.pick(choose.pick(specimens).names);
  const specimen = choose.pick(holders.get(name));
  parentPort.postMessage({ index });
  let ir;
  try {
    ir = oddProgram(ctx, choose, specimen.text, name);
  } catch (error) {
    // A verifier may fail in any way; this is about IR that has passed it.
    if (!(error instanceof MLIRError || error instanceof EngineError)) throw error;
    continue;
  }
  // The driver with no patterns only folds.
  for (const pass of ["", "canonicalize", choose.pick(passes), choose.pick(specimen.passes)]) {
    if (ctx.isDisposed) await freshContext();
    parentPort.postMessage({ index, name, ir, pass });
    parentPort.postMessage({ index, name, ir, pass, ...outcomeOf(ir, pass) });
  }
}
