import { parseArgs } from "node:util";
import { driverNames, simplificationLevels } from "../../lib/drivers/defaults.ts";
import { executionLimits } from "../../lib/evaluation/execution.ts";
import type { JobExecution, JobOptions } from "../../lib/index.ts";
import type { Limits } from "../sandbox/sandbox.ts";

export class UsageError extends Error {}

const text = { type: "string" } as const;
const flag = { type: "boolean" } as const;

const sourceOptions = {
  dialect: { type: "string", multiple: true },
  script: text,
  engine: text,
  "include-dir": { type: "string", short: "I", multiple: true },
  "allow-unregistered-dialect": flag,
  timeout: text,
  output: { type: "string", short: "o" },
  json: flag,
} as const;

const runOptions = {
  ...sourceOptions,
  patterns: text,
  "pass-pipeline": text,
  "pipeline-only": flag,
  driver: text,
  legal: { type: "string", multiple: true },
  illegal: { type: "string", multiple: true },
  "no-fold": flag,
  "no-dce": flag,
  "no-cse-constants": flag,
  "top-down": flag,
  "region-simplification": text,
  "max-iterations": text,
  "max-rewrites": text,
  trace: flag,
  "trace-passes": flag,
} as const;

const limitOptions = { timeout: text, memory: text, json: flag } as const;

const optionsOf = {
  run: { ...runOptions, check: flag },
  exec: {
    ...runOptions,
    check: flag,
    entry: { type: "string", short: "e" },
    arg: { type: "string", multiple: true },
    "max-steps": text,
    "max-memory": text,
  },
  explain: { ...runOptions, step: text },
  compile: { ...sourceOptions, to: text },
  serve: { port: text },
  grade: { ...limitOptions, format: text, jobs: text, output: sourceOptions.output },
  lesson: limitOptions,
  site: { "no-solutions": flag, timeout: text, memory: text },
} as const;

const allOptions = {
  ...optionsOf.exec,
  ...optionsOf.explain,
  ...optionsOf.compile,
  ...optionsOf.serve,
  ...optionsOf.grade,
  ...optionsOf.site,
  help: { type: "boolean", short: "h" },
  version: flag,
} as const;

/** LLVM's tools take a long flag with one dash too, and MLIR's messages spell them so. */
function withTwoDashes(args: string[]): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const isLong = (arg: string) => Object.hasOwn(allOptions, /^-([^=]+)/.exec(arg)?.[1] ?? "");
  return args.map((arg, index) => (index < end && isLong(arg) ? `-${arg}` : arg));
}

/** Otherwise a negative number would be taken for a flag. */
function withArgumentsAttached(args: string[]): string[] {
  const isAttached = (at: number) =>
    args[at - 1] === "--arg" && /^-([\d.]|inf|nan)/i.test(args[at] ?? "");
  return args.flatMap((arg, at) =>
    isAttached(at) ? [] : [isAttached(at + 1) ? `--arg=${args[at + 1]}` : arg],
  );
}

function parse(given: string[]) {
  const args = withArgumentsAttached(withTwoDashes(given));
  try {
    return parseArgs({ args, options: allOptions, allowPositionals: true, tokens: true });
  } catch (error) {
    throw new UsageError((error as Error).message.split(/\.\s/)[0]);
  }
}

export type Flags = ReturnType<typeof parse>["values"];
export type JobCommand = "run" | "exec" | "explain" | "compile";

export type Invocation =
  | { command: "help" }
  | { command: "version" }
  | { command: "opt"; args: string[] }
  | { command: "serve"; flags: Flags }
  | { command: "grade"; lesson: string; submissions: string[]; flags: Flags }
  | { command: "lesson"; lessons: string[]; flags: Flags }
  | { command: "site"; out: string; lessons: string[]; flags: Flags }
  | { command: JobCommand; file: string; flags: Flags };

function courseInvocation(
  command: "grade" | "lesson" | "site",
  [first, ...rest]: string[],
  flags: Flags,
): Invocation {
  if (command === "site") {
    if (first) return { command, out: first, lessons: rest, flags };
    throw new UsageError("site needs the folder to write: mlir-lab site OUT [LESSON...]");
  }
  if (command === "grade") {
    if (first && rest.length > 0) return { command, lesson: first, submissions: rest, flags };
    throw new UsageError(
      "grade needs a lesson and submissions: mlir-lab grade LESSON SUBMISSION...",
    );
  }
  if (first === "check" && rest.length > 0) return { command, lessons: rest, flags };
  throw new UsageError("write: mlir-lab lesson check LESSON...");
}

function checkOptions(command: keyof typeof optionsOf, { tokens }: ReturnType<typeof parse>): void {
  const given = tokens.flatMap((token) => (token.kind === "option" ? [token.name] : []));
  given.forEach((option, index) => {
    if (!(option in optionsOf[command]))
      throw new UsageError(`${command} has no option --${option}`);
    if (
      !["arg", "dialect", "include-dir", "legal", "illegal"].includes(option) &&
      given.indexOf(option) < index
    ) {
      throw new UsageError(`--${option} is given twice`);
    }
  });
}

/** Reads options alone, as `command` takes them. */
export function parseFlags(command: JobCommand, args: string[]): Flags {
  const parsed = parse(args);
  checkOptions(command, parsed);
  return parsed.values;
}

export function parseInvocation(args: string[]): Invocation {
  if (args[0] === "opt") return { command: "opt", args: args.slice(1) };
  const parsed = parse(args);
  const { values: flags, positionals } = parsed;
  const [name, ...files] = positionals;
  if (flags.help || name === "help") return { command: "help" };
  if (flags.version) return { command: "version" };
  if (name === "opt") throw new UsageError("the flags of opt come after it");
  if (name === undefined || !Object.hasOwn(optionsOf, name)) {
    const problem = name === undefined ? "name a command" : `there is no command '${name}'`;
    const commands = [...Object.keys(optionsOf), "opt"].join(", ");
    throw new UsageError(`${problem}; the commands are ${commands}`);
  }

  const command = name as keyof typeof optionsOf;
  checkOptions(command, parsed);

  if (command === "grade" || command === "lesson" || command === "site") {
    return courseInvocation(command, files, flags);
  }
  const [file, extra] = files;
  if (command === "serve" && file === undefined) return { command, flags };
  if (command === "serve") throw new UsageError("serve takes no file");
  if (file === undefined) throw new UsageError(`${command} needs a file, or - for standard input`);
  if (extra !== undefined) {
    throw new UsageError(`${command} takes one file; for '${extra}', did you forget an option?`);
  }
  const toExplain = flags.patterns ?? flags.script ?? flags["pass-pipeline"];
  if (command === "explain" && toExplain === undefined) {
    throw new UsageError("explain needs --patterns or --script, or a --pass-pipeline");
  }
  return { command, file, flags };
}

type TextFlag = {
  [K in keyof Flags]-?: Flags[K] extends string | undefined ? K : never;
}[keyof Flags];

export function wholeNumber(
  flags: Flags,
  name: TextFlag,
  least: number,
  most = 2 ** 31 - 1,
): number | undefined {
  const value = flags[name];
  if (value === undefined) return undefined;
  if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
  throw new UsageError(`--${name} must be a whole number from ${least} to ${most}, not '${value}'`);
}

export function choice<const T extends string>(
  flags: Flags,
  name: TextFlag,
  choices: readonly T[],
): T | undefined {
  const value = flags[name] as T | undefined;
  if (value === undefined || choices.includes(value)) return value;
  throw new UsageError(`--${name} must be one of ${choices.join(", ")}, not '${value}'`);
}

/** A timer cannot wait longer. */
const mostSeconds = 2_000_000;

export function timeoutSeconds({ timeout }: Flags): number | undefined {
  if (timeout === undefined) return undefined;
  if (Number(timeout) > 0 && Number(timeout) <= mostSeconds) return Number(timeout);
  throw new UsageError(`--timeout must be a number of seconds above 0, not '${timeout}'`);
}

export function sandboxLimits(flags: Flags): Limits {
  return {
    seconds: timeoutSeconds(flags) ?? 10,
    megabytes: wholeNumber(flags, "memory", 128, 65536) ?? 512,
  };
}

function names(flags: Flags, flag: "legal" | "illegal"): string[] | undefined {
  const all = flags[flag]?.flatMap((list) => list.split(",")).map((name) => name.trim());
  if (!all?.includes("")) return all;
  throw new UsageError(`--${flag} takes names of dialects and ops, as in arith,func.return`);
}

export function jobExecution(flags: Flags): JobExecution {
  const megabyte = 2 ** 20;
  const megabytes = wholeNumber(flags, "max-memory", 1, executionLimits.mostMemory / megabyte);
  return {
    entry: flags.entry,
    arguments: flags.arg,
    maxSteps: wholeNumber(flags, "max-steps", 1, Number.MAX_SAFE_INTEGER),
    maxMemory: megabytes && megabytes * megabyte,
  };
}

export function jobOptions(flags: Flags): JobOptions {
  return {
    allowUnregisteredDialects: flags["allow-unregistered-dialect"],
    engine: choice(flags, "engine", ["small", "full"]),
    pipelineOnly: flags["pipeline-only"],
    driver: choice(flags, "driver", driverNames),
    legal: names(flags, "legal"),
    illegal: names(flags, "illegal"),
    fold: !flags["no-fold"],
    dce: !flags["no-dce"],
    cseConstants: !flags["no-cse-constants"],
    topDown: flags["top-down"],
    regionSimplification: choice(flags, "region-simplification", simplificationLevels),
    maxIterations: wholeNumber(flags, "max-iterations", 1),
    maxRewrites: wholeNumber(flags, "max-rewrites", 0),
    trace: flags.trace,
    tracePasses: flags["trace-passes"],
  };
}
