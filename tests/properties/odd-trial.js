// Runs upstream's folders and passes on odd programs.

import {
  applyPatternsGreedily,
  Context,
  EngineError,
  MLIRError,
  Module,
  PassManager,
  RewritePatternSet,
} from "mlir-lab";
import { Choices, numbersOf } from "./generators.js";
import { oddProgram, specimensOf } from "./odd-programs.js";

/** One context for many programs, which tells the witness of each text that it is given. */
class Bench {
  constructor(witness, engine) {
    this.witness = witness;
    this.engine = engine;
  }

  async renew() {
    this.ctx?.dispose();
    this.ctx = await Context.create({ allowUnregisteredDialects: true, engine: this.engine });
    this.ctx.attachDiagnosticHandler(() => true);
  }

  /** Runs `work`, which only reads. A verifier may fail in any way that makes no report. */
  async read(work) {
    if (this.ctx.isDisposed) await this.renew();
    try {
      return work();
    } catch (error) {
      if (!(error instanceof MLIRError || error instanceof EngineError)) throw error;
    }
  }

  parse(ir) {
    this.witness.begin({ ir });
    return Module.parse(this.ctx, ir);
  }

  verify(module) {
    this.witness.begin({ ir: module.toString({ generic: true }) });
    module.operation.verify();
  }

  /** With no pass, the driver runs with no patterns, and only folds. */
  transform(ir, pass) {
    const { ctx } = this;
    const module = Module.parse(ctx, ir);
    const options = { maxRewrites: 2000 };
    const { converged } = pass
      ? PassManager.parse(ctx, `builtin.module(${pass})`).run(module, options)
      : applyPatternsGreedily(module, new RewritePatternSet(ctx).freeze(), options);
    const output = module.toString();
    module.dispose();
    return { converged, output };
  }

  async judge(ir, pass) {
    const { witness } = this;
    if (this.ctx.isDisposed) await this.renew();
    witness.begin({ ir, pass });
    let result;
    try {
      result = this.transform(ir, pass);
      Module.parse(this.ctx, result.output).dispose();
      return result.converged ? "ok" : "not converged";
    } catch (error) {
      if (error instanceof MLIRError && !result) return "refused";
      // Where a pass gives up by itself, it must be named, and the IR kept. Folders must not fail.
      const { culprit, lastValidIR, message, failure = "output that does not parse" } = error;
      const isOfPass = /^(?!the folder).*\bpass '(?!canonicalize)/.test(message);
      if (!(isOfPass && culprit?.place.line > 0 && lastValidIR === ir)) {
        witness.fault(`${failure}: ${message.split("\n")[0]}`, result?.output ?? error.stack);
      }
      return `${failure}, in ${pass || "the driver"}`;
    }
  }
}

/** `files` have `chunks`, and the `passes` that they are about. */
export async function prepare(witness, { files, passes, engine }) {
  const bench = new Bench(witness, engine);
  await bench.renew();
  const specimens = [];
  for (const file of files) {
    for (const chunk of file.chunks) {
      const found = (await bench.read(() => specimensOf(bench, chunk))) ?? [];
      specimens.push(...found.map(({ text, names }) => ({ text, names, passes: file.passes })));
    }
  }
  await bench.renew();
  const names = [...new Set(specimens.flatMap((specimen) => specimen.names))].sort();
  const holders = new Map(names.map((name) => [name, []]));
  for (const specimen of specimens) {
    for (const name of new Set(specimen.names)) holders.get(name).push(specimen);
  }

  return async (seed) => {
    if (seed % 500 === 0) await bench.renew();
    const choose = new Choices(numbersOf(seed));
    // Every op gets its turn, and common ones get more.
    const name = choose.chance(50) ? choose.pick(names) : choose.pick(choose.pick(specimens).names);
    const specimen = choose.pick(holders.get(name));
    const ir = await bench.read(() => oddProgram(bench, choose, specimen.text, name));
    if (ir === undefined) return;
    witness.see(name);
    for (const pass of ["", "canonicalize", choose.pick(passes), choose.pick(specimen.passes)]) {
      witness.count(await bench.judge(ir, pass));
    }
  };
}
