// What a job does to its module: a driver, the pipeline, or one after the other. Whatever
// was asked for and cannot take effect gets a message.

import type { Coded } from "../diagnostics/codes.ts";
import { type Diagnostic, errorAt, nowhere, type Severity } from "../diagnostics/diagnostic.ts";
import { pipelineFile } from "../drivers/pass-manager.ts";
import {
  applyPatternsGreedily,
  type GreedyOptions,
  greedySettings,
  walkAndApplyPatterns,
} from "../drivers/pattern-drivers.ts";
import type { Module } from "../ir/module.ts";
import type { FrozenRewritePatternSet } from "../patterns/pattern-set.ts";
import type { Job, JobOptions } from "./job.ts";
import type { JobConversion } from "./job-conversion.ts";
import type { JobPipeline } from "./job-pipeline.ts";

interface Circumstances {
  hasPatterns: boolean;
  /** A hook gives the patterns to the canonicalizer. */
  areCanonicalizations: boolean;
  conversion: JobConversion;
  passes: JobPipeline;
  report(diagnostic: Diagnostic): void;
}

const flagsOfDriver = {
  fold: "--no-fold",
  dce: "--no-dce",
  cseConstants: "--no-cse-constants",
  topDown: "--top-down",
  regionSimplification: "--region-simplification",
  maxIterations: "--max-iterations",
} as const;

/** A smaller limit is meant to stop the job's own patterns early, not the passes after them. */
const leastDefaultBudget = 20_000;

/** The options that differ from their defaults, each with the command's flag. */
function changedOptions(options: GreedyOptions): string[] {
  const defaults = String(greedySettings({}));
  return (Object.keys(flagsOfDriver) as (keyof typeof flagsOfDriver)[])
    .filter((name) => String(greedySettings({ [name]: options[name] })) !== defaults)
    .map((name) => `${name} (${flagsOfDriver[name]})`);
}

/** The job takes one trace of everything, so `trace` is not among them. */
function greedyOptionsOf(options: JobOptions): GreedyOptions {
  const isForDriver = (name: string) => name === "maxRewrites" || name in flagsOfDriver;
  return Object.fromEntries(Object.entries(options).filter(([name]) => isForDriver(name)));
}

/** Returns whether everything converged. */
export function rewriteAsAsked(
  job: Job,
  module: Module,
  patterns: FrozenRewritePatternSet,
  circumstances: Circumstances,
): boolean {
  const converged = applyAll(job, module, patterns, circumstances);
  const { target } = circumstances.conversion;
  if (converged && !target.isEmpty && !target.wasApplied) {
    const message =
      "no conversion has run, so what is marked legal or illegal has no effect; " +
      "set driver to partial or full (--driver partial)";
    circumstances.report({ ...errorAt("options-ignored", nowhere, message), severity: "warning" });
  }
  return converged;
}

function applyAll(
  job: Job,
  module: Module,
  patterns: FrozenRewritePatternSet,
  { hasPatterns, areCanonicalizations, conversion, passes, report }: Circumstances,
): boolean {
  const { pipelineOnly, driver } = job.options ?? {};
  const options = greedyOptionsOf(job.options ?? {});
  const { maxRewrites } = options;
  const pipeline = passes.parse();
  const tell = (coded: Coded, severity: Severity, message: string) => {
    const start = errorAt(coded, { file: pipelineFile, line: 1, column: 1 }, message);
    report(module.context.engine.sources.withSourceLine({ ...start, severity }));
  };

  if (
    pipelineOnly ||
    // Folding would hide what is undefined in dead code, or in constants.
    (job.exec && !hasPatterns && !driver && job.script === undefined) ||
    (pipeline && !driver && job.patterns === undefined && job.script === undefined)
  ) {
    if (hasPatterns && !areCanonicalizations)
      tell(
        "patterns-not-applied",
        "warning",
        "the patterns are not applied, as only the pipeline runs",
      );
    const ignored = [...(driver ? ["driver (--driver)"] : []), ...changedOptions(options)];
    if (ignored.length > 0) {
      tell(
        "options-ignored",
        "warning",
        `only the pipeline runs, so these options of the driver have no effect: ${ignored.join(", ")}; ` +
          "a pass takes its own, as in 'canonicalize{top-down=false max-iterations=20}'",
      );
    }
    return pipeline?.run(module, { maxRewrites }).converged ?? true;
  }

  const unasked = pipeline && !hasPatterns && !driver ? module.toString() : undefined;
  if (driver === undefined || driver === "greedy") {
    if (!applyPatternsGreedily(module, patterns, options).converged) return false;
  } else {
    const ignored = changedOptions(options);
    if (driver === "walk" && !pipeline && maxRewrites !== undefined)
      ignored.push("maxRewrites (--max-rewrites)");
    if (ignored.length > 0) {
      const message = `the driver '${driver}' does not have these options, so they have no effect: ${ignored.join(", ")}`;
      report({ ...errorAt("options-ignored", nowhere, message), severity: "warning" });
    }
    if (driver === "walk") walkAndApplyPatterns(module, patterns);
    else conversion.apply(module, patterns);
  }
  if (unasked !== undefined && unasked !== module.toString()) {
    tell(
      "driver-ran-first",
      "note",
      "the job has no patterns, but the greedy driver ran before the pipeline, and changed the IR " +
        "by folding or removing dead ops; to run the pipeline alone, set pipelineOnly (--pipeline-only)",
    );
  }
  const raised = (maxRewrites ?? 0) > leastDefaultBudget ? maxRewrites : undefined;
  return pipeline?.run(module, { maxRewrites: raised }).converged ?? true;
}
