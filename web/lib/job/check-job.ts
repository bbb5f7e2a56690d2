import {
  expectArray,
  expectInteger,
  expectOneOf,
  expectOptions,
  expectType,
} from "../diagnostics/errors.ts";
import { driverNames } from "../drivers/defaults.ts";
import { greedyOptionNames, greedySettings } from "../drivers/pattern-drivers.ts";
import { engineNames } from "../engine/assets.ts";
import { checkLimits } from "../evaluation/execution.ts";
import type { Job } from "./job.ts";

const fields = [
  "ir",
  "patterns",
  "patternLanguage",
  "dialects",
  "script",
  "pipeline",
  "includes",
  "options",
  "explain",
  "emit",
  "check",
  "exec",
  "describeDialects",
  "fileNames",
];

function checkExecution({ exec = false, emit, explain }: Job): void {
  if (exec && (emit || explain)) throw new TypeError("a job with exec can have no emit or explain");
  if (typeof exec !== "object") {
    expectType(exec, "boolean", "a job's exec");
    return;
  }
  expectOptions(exec, ["entry", "arguments", "maxSteps", "maxMemory"], "a job's exec");
  expectType(exec.entry ?? "", "string", "exec.entry");
  for (const argument of expectArray(exec.arguments ?? [], "exec.arguments")) {
    expectType(argument, "string", "each of exec.arguments");
  }
  checkLimits(exec);
}

/** A malformed job is the caller's mistake rather than its user's, so it throws. */
export function checkJob(job: Job): void {
  expectOptions(job, fields, "a job");
  if (!(job.ir instanceof Uint8Array)) expectType(job.ir, "string", "a job's ir");
  for (const field of ["patterns", "script", "pipeline"] as const) {
    expectType(job[field] ?? "", "string", `a job's ${field}`);
  }
  for (const dialect of expectArray(job.dialects ?? [], "a job's dialects")) {
    if (typeof dialect !== "object" || dialect === null) {
      expectType(dialect, "string", "each of a job's dialects");
      continue;
    }
    expectOptions(dialect, ["language", "text"], "a job's dialect");
    expectOneOf(dialect.language ?? "", ["irdl", "ods"], "a dialect's language");
    expectType(dialect.text, "string", "a dialect's text");
  }
  expectOneOf(job.patternLanguage, ["pdl", "pdll", "drr"], "patternLanguage");
  expectOneOf(job.emit, ["pdl", "pdl-interp", "cpp"], "emit");
  if (typeof job.explain === "object") expectInteger(job.explain.step, 0, 2 ** 31 - 1, "step");
  if (typeof job.check === "object") expectType(job.check?.against, "string", "check.against");
  else expectType(job.check ?? false, "boolean", "a job's check");
  checkExecution(job);
  expectType(job.describeDialects ?? false, "boolean", "describeDialects");
  const optionNames = [
    ...greedyOptionNames,
    "allowUnregisteredDialects",
    "engine",
    "pipelineOnly",
    "tracePasses",
    "driver",
    "legal",
    "illegal",
  ];
  expectOptions(job.options ?? {}, optionNames, "a job");
  expectType(job.options?.pipelineOnly ?? false, "boolean", "pipelineOnly");
  expectType(job.options?.tracePasses ?? false, "boolean", "tracePasses");
  expectOneOf(job.options?.engine, engineNames, "engine");
  expectOneOf(job.options?.driver, driverNames, "driver");
  for (const list of ["legal", "illegal"] as const) {
    for (const name of expectArray(job.options?.[list] ?? [], list)) {
      if (expectType(name, "string", `each of ${list}`) === "")
        throw new RangeError(`${list} has an empty name`);
    }
  }
  greedySettings(job.options ?? {});
}
