import { spawnSync } from "node:child_process";
import fc from "fast-check";
import * as lab from "mlir-lab";
import { expect, test } from "vitest";
import { nativeConversionDriver } from "../../scripts/support/native-conversion.ts";
import { hasUsualInputs, runs, seed } from "../support/extent.js";
import { Tally } from "../support/tally.js";
import { randomConversion } from "./conversion-jobs.js";
import { choiceLists } from "./generators.js";

const drivers = {
  partial: lab.applyPartialConversion,
  full: lab.applyFullConversion,
  analysis: lab.applyAnalysisConversion,
};

const capitalized = (word) => word[0].toUpperCase() + word.slice(1);

function setUp(ctx, job) {
  const converter = new lab.TypeConverter(ctx).addConversion((type) => job.types[type]);
  for (const kind of job.materializations) {
    converter[`add${capitalized(kind)}Materialization`]((builder, type, operands) =>
      builder.create(`bridge.${kind}`, { operands, results: [type] }),
    );
  }
  const target = new lab.ConversionTarget(ctx);
  const byTypes = (op) => converter.isLegal(op);
  for (const [action, name] of job.rules) {
    const scope = name.includes(".") ? "Op" : "Dialect";
    if (name === "") target.markUnknownOpDynamicallyLegal(byTypes);
    else if (action === "recursive") target.markOpRecursivelyLegal(name);
    else if (action === "by-types") target[`addDynamicallyLegal${scope}`](name, byTypes);
    else target[`add${capitalized(action)}${scope}`](name);
  }
  const pdl = lab.PDLModule.parse(ctx, job.patterns);
  lab.registerConversionPDLFunctions(
    pdl,
    Object.keys(job.types).length > 0 ? converter : undefined,
  );
  const patterns = new lab.RewritePatternSet(ctx).addPDL(pdl);
  if (job.structural) lab.addStructuralConversions(patterns, converter, target);
  return [target, patterns.freeze()];
}

function convert(ctx, job, trace) {
  const module = lab.Module.parse(ctx, job.ir);
  const before = module.toString();
  try {
    const apply = drivers[job.mode];
    const result = apply(module, ...setUp(ctx, job), { trace });
    const ops = [];
    module.operation.walk((op) => void ops.push(op), { order: "pre" });
    const listed = (result.unlegalizedOps ?? result.legalizableOps ?? []).map((op) =>
      ops.indexOf(op),
    );
    return { ...result, before, output: module.toString(), listed: listed.sort((a, b) => a - b) };
  } catch (error) {
    if (!(error instanceof lab.ConversionError)) throw error;
    const { code } = error.diagnostics.find(({ severity }) => severity === "error");
    return { ...error, code, before, output: module.toString() };
  }
}

test("conversions give native MLIR's verdicts and outputs", { timeout: 0 }, async () => {
  const jobs = fc.sample(choiceLists, { seed, numRuns: runs(500, 5000) }).map(randomConversion);
  const input = jobs.map((job) => `${JSON.stringify(job)}\n`).join("");
  const options = { input, encoding: "utf8", maxBuffer: 2 ** 30 };
  const answers = spawnSync(nativeConversionDriver(), ["apart"], options).stdout.trim().split("\n");
  const tally = new Tally();

  for (const [index, job] of jobs.entries()) {
    const native = JSON.parse(answers[index]);
    const ctx = await lab.Context.create({ allowUnregisteredDialects: true });
    ctx.attachDiagnosticHandler(() => true);
    const ours = convert(ctx, job, index % 2 === 0);
    const about = `${job.ir}\n${job.patterns}\n${JSON.stringify({ ...job, ir: 0, patterns: 0 })}\n${ours.diagnostics?.[0]?.message}`;

    if (ours.code || job.mode === "analysis") expect.soft(ours.output, about).toBe(ours.before);
    if (ours.traceStart) {
      const last = new lab.TraceReplay(ours).irAt(ours.steps.length);
      expect.soft(lab.Module.parse(ctx, last).toString(), about).toBe(ours.output);
    }
    if (native.verdict === "ok") {
      expect.soft([ours.code, ours.listed], about).toEqual([undefined, native.listed]);
      // Natively an analysis keeps what a folder has changed in place.
      if (job.mode !== "analysis")
        expect.soft(ours.output.trim(), about).toBe(native.output.trim());
      tally.count(`equal: ${job.mode}${ours.output === ours.before ? ", unchanged" : ", changed"}`);
    } else {
      if (native.verdict !== "crashed") expect.soft(ours.code, about).toBeDefined();
      tally.count(`${native.verdict} natively: ${ours.code}`);
    }
    ctx.dispose();
  }
  tally.show("Generated conversions, against native MLIR:");
  expect(tally.total("equal")).toBeGreaterThan(jobs.length / 3);
  if (hasUsualInputs) tally.expectAtLeast({ "equal: full, changed": 50, "failed natively": 100 });
});
