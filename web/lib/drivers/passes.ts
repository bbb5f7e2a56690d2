// Passes that are written in JavaScript: their names, and their adapter to the trampoline.

import { expectType, refusal } from "../diagnostics/errors.ts";
import { catalog } from "../engine/catalog.generated.ts";
import { type Callback, WrongResult, wrongResult } from "../engine/trampoline.ts";
import type { DictionaryAttr, StringAttr } from "../ir/builtin-attributes.ts";
import type { Context } from "../ir/context.ts";
import type { Operation } from "../ir/operation.ts";
import { type PassOptionValues, readOptions } from "./pass-options.ts";

export interface RunningPass<Options = PassOptionValues> {
  readonly name: string;
  /** The value of each declared option, for this place in the pipeline. */
  readonly options: Options;
  /** Makes the pipeline fail once the pass returns. */
  signalPassFailure(reason?: string): void;
}

/**
 * Runs on one op, and may change its attributes and all that is inside it. It fails if it throws,
 * returns `false`, signals failure, or leaves the op invalid.
 */
export type PassFunction<Options = PassOptionValues> = (
  op: Operation,
  pass: RunningPass<Options>,
) => unknown;

export interface DefinedPass {
  run: PassFunction<never>;
  defaults: DictionaryAttr;
}

type Passes = ReadonlyMap<string, DefinedPass>;

const passName = /^[A-Za-z_][\w.-]*$/;

/** A pass of the full engine may be hidden, so that a script works alike in both engines. */
function isTaken(context: Context, name: string, passes: Passes): boolean {
  const isPipeline = context.engineName === "full" && catalog.full.pipelines.includes(name);
  return passes.has(name) || catalog.small.passes.includes(name) || isPipeline;
}

export function checkPassName(context: Context, name: string, passes: Passes): string {
  if (!passName.test(expectType(name, "string", "a pass's name"))) {
    throw new RangeError(`'${name}' cannot stand in a pipeline; name the pass like "my-pass"`);
  }
  if (isTaken(context, name, passes))
    throw refusal(
      { code: "already-registered", data: { name } },
      `there already is a pass '${name}'`,
    );
  return name;
}

/** The same function may be added again under the same name, unless it declares other options. */
export function nameForPass(
  context: Context,
  { run: pass, defaults }: DefinedPass,
  wanted: string | undefined,
  passes: Passes,
): string {
  const known = passes.get(wanted ?? pass.name);
  if (known?.run === pass && (known.defaults === defaults || defaults.size === 0))
    return wanted ?? pass.name;
  if (wanted !== undefined) return checkPassName(context, wanted, passes);
  const stem = passName.test(pass.name) ? pass.name : "anonymous";
  let name = stem;
  for (let number = 2; isTaken(context, name, passes); number++) name = `${stem}-${number}`;
  return name;
}

export function adaptPasses(passes: Passes): Callback {
  return (args) => {
    const [op, { value: name }, values] = args as [Operation, StringAttr, DictionaryAttr];
    let failure: string | undefined;
    const signalPassFailure = (reason?: string) => {
      failure ??= reason === undefined ? "failed" : `failed: ${reason}`;
    };
    const { run } = passes.get(name) as DefinedPass;
    const returned = run(op, { name, options: readOptions(values) as never, signalPassFailure });
    if (returned instanceof Promise) throw wrongResult(returned, "");
    if (returned === false) signalPassFailure();
    if (failure) throw new WrongResult(failure);
    return true;
  };
}
