// `run`, `exec`, `explain` and `compile`: from flags to a job, and from its result to the terminal.

import { MLIRError } from "../../lib/diagnostics/errors.ts";
import { formatDiagnostic } from "../../lib/diagnostics/format.ts";
import type { DialectText, Job, JobResult } from "../../lib/index.ts";
import { dialectLanguageOf, patternLanguageOf } from "../../lib/job/pattern-language.ts";
import {
  isFolder,
  isStandardInput,
  nameOfInput,
  readInput,
  readTextInput,
  writeFile,
} from "../files/files.ts";
import {
  choice,
  type Flags,
  type JobCommand,
  jobExecution,
  jobOptions,
  timeoutSeconds,
  UsageError,
  wholeNumber,
} from "../invocation/arguments.ts";
import { formatExecution } from "./execution-report.ts";
import { formatAttempts, formatCheck, formatIRBeforeFailure, formatSteps } from "./reports.ts";
import { runInWorker } from "./run-in-worker.ts";

const readOptional = (path: string | undefined) =>
  path === undefined ? path : readTextInput(path);

async function readDialect(path: string): Promise<DialectText> {
  const text = await readTextInput(path);
  return { language: dialectLanguageOf(text, path), text };
}

export async function buildJob(
  command: JobCommand,
  file: string | undefined,
  flags: Flags,
): Promise<Job> {
  const irFile = command === "compile" ? undefined : file;
  const patternsFile = command === "compile" ? file : flags.patterns;
  const dialectFiles = flags.dialect ?? [];
  if ([irFile, patternsFile, flags.script, ...dialectFiles].filter(isStandardInput).length > 1) {
    throw new UsageError("only one file can be read from standard input");
  }
  const step = wholeNumber(flags, "step", 0);
  const job: Job = {
    options: jobOptions(flags),
    emit:
      command === "compile"
        ? (choice(flags, "to", ["pdl", "pdl-interp", "cpp"]) ?? "pdl")
        : undefined,
    explain: command === "explain" && (step === undefined || { step }),
    check: flags.check,
    exec: command === "exec" && jobExecution(flags),
    ir: irFile === undefined ? "" : await readInput(irFile),
    patterns: await readOptional(patternsFile),
    dialects: await Promise.all(dialectFiles.map(readDialect)),
    script: await readOptional(flags.script),
    pipeline: flags["pass-pipeline"],
    fileNames: {
      ir: irFile && nameOfInput(irFile),
      patterns: patternsFile && nameOfInput(patternsFile),
      dialects: dialectFiles.map(nameOfInput),
      script: flags.script && nameOfInput(flags.script),
    },
  };
  return { ...job, patternLanguage: patternLanguageOf(job.patterns ?? "", patternsFile) };
}

export function includeFoldersOf(job: Job, flags: Flags): string[] {
  // LLVM's tools also take -I=DIR.
  const folders = (flags["include-dir"] ?? []).map((folder) => folder.replace(/^=/, ""));
  const hasODS = job.dialects?.some((one) => typeof one === "object" && one.language === "ods");
  if (folders.length > 0 && job.patternLanguage === "pdl" && !hasODS) {
    throw new UsageError(
      "-I is for the includes of PDLL and of .td files, and there is none of these",
    );
  }
  for (const folder of folders.filter((path) => !isFolder(path))) {
    // Build scripts pass folders that a build has yet to make, so this is no error.
    console.error(`mlir-lab: warning: -I ${folder} is not a folder`);
  }
  return folders;
}

function hasOutput({ status }: JobResult): boolean {
  return status === "ok" || status === "not-converged";
}

async function produce(command: JobCommand, file: string, flags: Flags): Promise<JobResult> {
  let result: JobResult = { status: "error", output: "", diagnostics: [] };
  try {
    const seconds = timeoutSeconds(flags);
    const job = await buildJob(command, file, flags);
    result = await runInWorker({ job, includeFolders: includeFoldersOf(job, flags) }, seconds);
    if (writesFile(flags) && hasOutput(result)) writeFile(flags.output, textOf(result, flags));
    return result;
  } catch (error) {
    if (!(error instanceof MLIRError)) throw error;
    return {
      ...result,
      status: "error",
      diagnostics: [...result.diagnostics, ...error.diagnostics],
    };
  }
}

function writesFile(flags: Flags): flags is Flags & { output: string } {
  return flags.output !== undefined && flags.output !== "-";
}

function textOf({ attempts, execution, output }: JobResult, flags: Flags): string {
  if (execution) return formatExecution(execution, flags.arg !== undefined);
  if (!attempts) return output;
  // The places of a later step point into IR that the user has not seen.
  return (flags.step === undefined ? "" : `${output}\n`) + formatAttempts(attempts);
}

export async function runJobCommand(
  command: JobCommand,
  file: string,
  flags: Flags,
): Promise<number> {
  const result = await produce(command, file, flags);
  if (flags.json) {
    process.stdout.write(`${JSON.stringify(result)}\n`);
  } else {
    // To `explain`, the second flag says that the passes are to be explained.
    const listsSteps = flags.trace || (flags["trace-passes"] && command !== "explain");
    if (listsSteps && result.steps) process.stderr.write(formatSteps(result));
    // What a program has printed comes before the error that ended it.
    if (result.execution && !(writesFile(flags) && hasOutput(result)))
      process.stdout.write(textOf(result, flags));
    process.stderr.write(result.execution?.printedToStderr ?? "");
    for (const diagnostic of result.diagnostics) console.error(formatDiagnostic(diagnostic));
    process.stderr.write(formatIRBeforeFailure(result));
    if (result.check) process.stderr.write(formatCheck(result.check));
    const hasAnswer = hasOutput(result) || result.attempts !== undefined;
    if (hasAnswer && !result.execution && !writesFile(flags))
      process.stdout.write(textOf(result, flags));
  }
  return result.status === "ok" ? (result.execution?.exitCode ?? 0) : 1;
}
