import type { Lowering } from "../definitions/hooks/types.ts";
import { literalOf } from "../definitions/ods/evaluation.ts";
import {
  describeValue,
  expectArray,
  expectOptions,
  expectType,
  MLIRError,
  refusal,
} from "../diagnostics/errors.ts";
import { Attribute } from "../ir/attribute.ts";
import { Module } from "../ir/module.ts";
import {
  checkLimits,
  EvaluationError,
  type Execution,
  type FunctionSignature,
} from "./execution.ts";
import { type RawParameter, readParameters } from "./findings.ts";
import { expectLowering, withMeaning } from "./meanings.ts";

/** An MLIR literal such as "3" or "dense<[1, 2]>", an attribute, or the plain value. */
export type Argument = string | Attribute | number | bigint | boolean | readonly Argument[];

export interface EvaluateOptions {
  /** Default: "main", or else the only function that can be called from outside. */
  entry?: string | undefined;
  arguments?: readonly Argument[] | undefined;
  /** Default: 500 million. */
  maxSteps?: number | undefined;
  /** In bytes. Default: 256 MB. */
  maxMemory?: number | undefined;
  /** For ops that have no meaning yet, after the `lowering` hooks of their dialects. */
  lowering?: Lowering | undefined;
  /** The module as it was before it was lowered. Arguments and results then have its types. */
  original?: Module | undefined;
}

type ListedFunction = FunctionSignature & { isPrivate: boolean };

function listFunctions({ context, operation }: Module): ListedFunction[] {
  const listed = context.core.labModuleListFunctions(operation) as {
    name: string;
    isPrivate: boolean;
    parameters: RawParameter[];
  }[];
  return listed.map((one) => ({
    ...one,
    parameters: readParameters(one.parameters, context.engine.sources),
  }));
}

/** Those that have a body, and so can be evaluated. */
export function signaturesOf(module: Module): FunctionSignature[] {
  return listFunctions(module).map(({ name, parameters }) => ({ name, parameters }));
}

const mostNamesListed = 10;

function chooseEntry(functions: ListedFunction[], given: string | undefined): string {
  const names = functions.map(({ name }) => name);
  const wanted = given === undefined || names.includes(given) ? given : given.replace(/^@/, "");
  if (names.includes(wanted ?? "main")) return wanted ?? "main";
  const callable = functions.filter(
    ({ name, isPrivate }) => !isPrivate && !name.startsWith("_mlir_ciface_"),
  );
  const [only, other] = callable.length > 0 ? callable : functions;
  if (wanted === undefined && only && !other) return only.name;
  if (!only) throw refusal("no-such-function", "there is nothing to run: no function has a body");
  const listed = names.slice(0, mostNamesListed).map((name) => `@${name}`);
  const choice = `${listed.join(", ")}${names.length > listed.length ? ", ..." : ""}`;
  throw refusal(
    "no-such-function",
    `there is no function @${wanted ?? "main"} with a body; name one of ${choice} as the entry (--entry)`,
  );
}

function textOfArgument(argument: Argument): string {
  if (typeof argument === "string" || argument instanceof Attribute) return String(argument);
  const literal = literalOf(argument);
  if (literal !== undefined) return literal;
  throw new TypeError(
    `an argument is a literal, an Attribute, a number, a bigint, a boolean or an array of these, not ${describeValue(argument)}`,
  );
}

/**
 * Runs a function, and leaves the module as it is. What would be undefined natively throws an
 * `EvaluationError`, and leaks are warnings. Anything but arithmetic on scalars needs the full engine.
 */
export function evaluate(module: Module, options: EvaluateOptions = {}): Execution {
  expectOptions(
    options,
    ["entry", "arguments", "maxSteps", "maxMemory", "lowering", "original"],
    "evaluate",
  );
  const { original = module, lowering } = options;
  for (const one of [module, original] as unknown[]) {
    if (!(one instanceof Module))
      throw new TypeError(`evaluate takes a Module, not ${describeValue(one)}`);
  }
  expectType(options.entry ?? "", "string", "entry");
  expectLowering(lowering);
  const args = expectArray(options.arguments ?? [], "arguments").map(textOfArgument);
  const limits = checkLimits(options);
  const { core } = module.context;

  return withMeaning(module, lowering, (runnable) => {
    const entry = chooseEntry(listFunctions(runnable), options.entry);
    const parameters = listFunctions(original).find(({ name }) => name === entry)?.parameters;
    const take = (): Execution => {
      const { memory = [], ...raw } = core.labTakeExecution() as Partial<Execution>;
      const nameOf = (at: number) =>
        (parameters?.length === args.length && parameters[at]?.name) || `arg${at}`;
      const empty = {
        finished: false,
        results: [],
        resultTypes: [],
        printed: "",
        printedToStderr: "",
        steps: 0,
      };
      return {
        entry,
        ...empty,
        ...raw,
        memory: memory.map((one) => ({ ...one, name: nameOf(one.argument) })),
      };
    };
    try {
      core.labExecute(runnable.operation, original.operation, entry, args, ...limits);
    } catch (error) {
      if (!(error instanceof MLIRError) || module.context.isDisposed) throw error;
      throw new EvaluationError(
        error.diagnostics,
        take(),
        "cause" in error ? { cause: error.cause } : {},
      );
    }
    return take();
  });
}
