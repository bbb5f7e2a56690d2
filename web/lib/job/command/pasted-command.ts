// A call of mlir-opt, or a RUN line, that stands in place of a job's pipeline.

import type { Context } from "../../ir/context.ts";
import type { PrintOptions } from "../../ir/printing.ts";
import type { FlagName } from "./flags.ts";
import { flagError, OptArguments } from "./opt-arguments.ts";
import { type ShellCommand, shellCommandsIn } from "./shell.ts";

const printSwitches = {
  "mlir-print-op-generic": "generic",
  "mlir-print-debuginfo": "debugInfo",
  "mlir-print-local-scope": "localScope",
  "mlir-print-skip-regions": "skipRegions",
  "mlir-print-value-users": "valueUsers",
} as const;

const printLimits = {
  "mlir-elide-elementsattrs-if-larger": "largeElementsLimit",
  "mlir-elide-resource-strings-if-larger": "largeResourceLimit",
} as const;

const followedFlags: string[] = [
  ...Object.keys({ ...printSwitches, ...printLimits }),
  ...["mlir-pretty-debuginfo", "pass-pipeline", "allow-unregistered-dialect"],
  ...["o", "mlir-disable-threading"],
];

/** Projects call their own tool `toy-opt` or the like, and scripts keep it in `$MLIR_OPT`. */
const isTool = (word: string) => /^[^-].*[-_]opt(-[\d.]+|\.exe|[})])?$|^opt$/i.test(word);

export function isPastedCommand(pipeline: string): boolean {
  if (/^\s*[\w.]+\s*\(/.test(pipeline)) return false;
  return /\bRUN:|(^|\s)--?[a-z]/.test(pipeline) || pipeline.split(/\s+/).some(isTool);
}

/** Returns nothing if the program is not mlir-opt. Flags alone stand for a call of it. */
function argumentsOf(words: string[]): string[] | undefined {
  if (words[0]?.startsWith("-")) return words;
  const tool = words.findIndex((word) => isTool(word) || word.startsWith("-"));
  if (!isTool(words[tool] ?? "")) return;
  // `opt` by itself is LLVM's.
  if (words[tool] === "opt" && !words[tool - 1]?.endsWith("mlir-lab")) return;
  // `bazel run` and its like set the tool's arguments apart.
  return words.slice(tool + (words[tool + 1] === "--" ? 2 : 1));
}

const callsTool = (command: ShellCommand) => command.some(argumentsOf);

export class PastedCommand {
  /** The flags, programs and commands that take no effect. */
  readonly leftOut: string[];
  /** One for each call in a row of pipes. */
  private readonly calls: OptArguments[] = [];

  constructor(text: string) {
    const commands = shellCommandsIn(text);
    const programs = commands.find(callsTool);
    if (!programs) throw flagError("this command has no call of mlir-opt, or of a tool like it");
    const before = programs.splice(0, programs.findIndex(argumentsOf));
    for (const args of programs.map(argumentsOf)) {
      if (!args) break;
      this.calls.push(new OptArguments(args));
    }
    const others = [...before, ...programs.slice(this.calls.length)].map(([name = ""]) => name);
    const flags = new Set(this.calls.flatMap(({ flags }) => [...flags.keys()]));
    this.leftOut = [
      ...[...flags].filter((name) => !followedFlags.includes(name)).map((name) => `--${name}`),
      ...others.filter((name) => !/filecheck|^cat$/i.test(name)),
      ...(commands.length > 1 ? ["the other commands"] : []),
    ];
  }

  get allowsUnregisteredDialects(): boolean {
    return this.calls.some((call) => call.isOn("allow-unregistered-dialect"));
  }

  printOptions(): PrintOptions {
    const last = this.calls.at(-1) as OptArguments;
    const read = <T>(names: Record<string, string>, get: (flag: FlagName) => T) =>
      Object.entries(names).map(([flag, name]) => [name, get(flag as FlagName)]);
    return Object.fromEntries([
      ...read(printSwitches, (flag) => last.isOn(flag)),
      ...read(printLimits, (flag) => last.wholeNumber(flag)),
      ["prettyDebugInfo", last.isOn("mlir-print-debuginfo") && last.isOn("mlir-pretty-debuginfo")],
    ]);
  }

  /** The passes of all calls, one after the other. */
  pipeline(context: Context): string {
    const pipelines = this.calls.map((call) => call.pipelineOn("builtin.module", context));
    const insides = pipelines.map(
      (text) => /^\s*(?:builtin\.module|any)\s*\((.*)\)\s*$/s.exec(text)?.[1],
    );
    // A malformed one is handed on as it is, for its error.
    const malformed = pipelines[insides.indexOf(undefined)];
    return malformed ?? `builtin.module(${insides.filter((text) => text?.trim()).join(",")})`;
  }
}
