// A job and its result are plain data, so that they can go to a worker or into JSON.

import type { ConversionTarget } from "../conversion/target.ts";
import type { TypeConverter } from "../conversion/type-converter.ts";
import type { DialectReference } from "../definitions/dialect-reference.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { GreedyOptions } from "../drivers/pattern-drivers.ts";
import type { EngineName } from "../engine/assets.ts";
import type { Execution, FunctionSignature } from "../evaluation/execution.ts";
import type { RewriteCheck } from "../evaluation/verdicts.ts";
import type { Context } from "../ir/context.ts";
import type { ConversionReport } from "../legalization/report.ts";
import type { Attempt } from "../patterns/explain.ts";
import type { RewritePatternSet } from "../patterns/pattern-set.ts";
import type { PatternInfo, PDLModule } from "../patterns/pdl-module.ts";
import type { Trace } from "../trace/steps.ts";
import type { JobHost } from "./script/job-host.ts";

export interface JobOptions extends GreedyOptions {
  /** What applies the patterns; the last two are conversions. Default: "greedy". */
  driver?: "greedy" | "walk" | "partial" | "full" | undefined;
  /** For a conversion: ops, whose names have a dot, and dialects. */
  legal?: readonly string[] | undefined;
  illegal?: readonly string[] | undefined;
  allowUnregisteredDialects?: boolean | undefined;
  /** Default: "full" if the job's texts name a pass or a dialect that only that engine has, or if it runs or checks more than scalars. */
  engine?: EngineName | undefined;
  /** Do not run the greedy driver, which folds also without patterns, before the pipeline. */
  pipelineOnly?: boolean | undefined;
  /** Record every step, also those inside the passes. */
  tracePasses?: boolean | undefined;
}

export type PatternLanguage = "pdl" | "pdll" | "drr";

export interface DialectText {
  language: "irdl" | "ods";
  text: string;
}

export interface JobExecution {
  /** Default: "main", or else the only function that can be called from outside. */
  entry?: string | undefined;
  /** MLIR literals, such as "3" and "dense<[1, 2]>", for the parameters that the input has. */
  arguments?: readonly string[] | undefined;
  maxSteps?: number | undefined;
  /** In bytes. */
  maxMemory?: number | undefined;
}

export interface Job {
  /** The input: MLIR text, or the bytes of a file of text or bytecode. */
  ir: string | Uint8Array;
  patterns?: string | undefined;
  /** Default: "pdl". */
  patternLanguage?: PatternLanguage | undefined;
  /** Loaded in order. A plain text is IRDL. */
  dialects?: readonly (string | DialectText)[] | undefined;
  /** An ES module, in JavaScript or TypeScript, whose default export is a `Script`. */
  script?: string | undefined;
  /**
   * Runs after the patterns. With neither `patterns` nor `script`, it is all that runs. A call of
   * mlir-opt, its flags, or a RUN line may stand in its place.
   */
  pipeline?: string | undefined;
  /** Files by path, for the includes of PDLL, ODS and DRR, and a script's relative imports. */
  includes?: Readonly<Record<string, string>> | undefined;
  options?: JobOptions | undefined;
  /**
   * Rewrite nothing, but explain the patterns on the input, or on the IR after `step` steps. Those
   * of the passes are explained with `tracePasses`, which is the default if there are no others.
   */
  explain?: boolean | { step: number } | undefined;
  /** Rewrite nothing, but give the patterns as `output`: as PDL, lowered, or PDLL as C++. */
  emit?: "pdl" | "pdl-interp" | "cpp" | undefined;
  /**
   * Afterwards, compare what the functions of the result compute with those of the input, or of the
   * IR `against`. A counterexample is an error, which leaves `output` and `steps` whole.
   */
  check?: boolean | { against: string } | undefined;
  /** Afterwards, run a function of the result. With no patterns or script, nothing is folded. */
  exec?: boolean | JobExecution | undefined;
  /** Also give `dialects` in the result, even if the job fails after they are loaded. */
  describeDialects?: boolean | undefined;
  /** What diagnostics call the texts. Default: "<input>", "<patterns>", "<dialect>", "<script>". */
  fileNames?: FileNames | undefined;
}

export interface FileNames {
  ir?: string | undefined;
  patterns?: string | undefined;
  dialects?: readonly string[] | undefined;
  script?: string | undefined;
}

export type { JobHost };

export interface ScriptArguments {
  ctx: Context;
  /** The job's PDL patterns are read into this after the script has run. */
  pdl: PDLModule;
  patterns: RewritePatternSet;
  /** What the drivers "partial" and "full" use. */
  conversion: { target: ConversionTarget; typeConverter: TypeConverter };
}

export type Script = (args: ScriptArguments) => unknown;

/** "timeout" comes from whoever ran the job in a worker and ended it. "crashed" is a bug of ours. */
export type JobStatus = "ok" | "not-converged" | "error" | "timeout" | "crashed";

export interface JobResult extends Trace {
  status: JobStatus;
  /** The last valid IR; empty if there is none. */
  output: string;
  diagnostics: Diagnostic[];
  /** The pass that failed, if `output` is the IR as that pass found it. */
  failedPass?: string;
  /** The PDL patterns, with their effective benefits. */
  patterns?: PatternInfo[];
  /** What the ODS dialects declare, and which hooks they lack. */
  dialects?: DialectReference[];
  attempts?: Attempt[];
  /** Of the driver's conversion, or of one that failed in a pass. With `trace` it is full. */
  conversion?: ConversionReport;
  check?: RewriteCheck;
  /** With `exec`: the functions of the input, and the run, even if it ends in an error. */
  functions?: FunctionSignature[];
  execution?: Execution;
  /** Present where a counterexample has turned the status "not-converged" into "error". */
  converged?: false;
}
