// Passes that are written in JavaScript: their names, and their adapter to the trampoline.

import { expectType, refusal } from "../diagnostics/errors.ts";
import { type Callback, WrongResult, wrongResult } from "../engine/trampoline.ts";
import type { StringAttr } from "../ir/builtin-attributes.ts";
import type { Context } from "../ir/context.ts";
import type { Operation } from "../ir/operation.ts";

export interface RunningPass {
  readonly name: string;
  /** Makes the pipeline fail once the pass returns. */
  signalPassFailure(reason?: string): void;
}

/**
 * Runs on one op, and may change its attributes and all that is inside it. It fails if it throws,
 * returns `false`, signals failure, or leaves the op invalid.
 */
export type PassFunction = (op: Operation, pass: RunningPass) => unknown;

type Passes = ReadonlyMap<string, PassFunction>;

const passName = /^[A-Za-z_][\w.-]*$/;

function isTaken(context: Context, name: string, passes: Passes): boolean {
  return passes.has(name) || context.core.labPassIsBundled(name);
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

/** The same function may be added again under the same name. */
export function nameForPass(
  context: Context,
  pass: PassFunction,
  wanted: string | undefined,
  passes: Passes,
): string {
  if (passes.get(wanted ?? pass.name) === pass) return wanted ?? pass.name;
  if (wanted !== undefined) return checkPassName(context, wanted, passes);
  const stem = passName.test(pass.name) ? pass.name : "anonymous";
  let name = stem;
  for (let number = 2; isTaken(context, name, passes); number++) name = `${stem}-${number}`;
  return name;
}

export function adaptPasses(passes: Passes): Callback {
  return (args) => {
    const [op, { value: name }] = args as [Operation, StringAttr];
    let failure: string | undefined;
    const signalPassFailure = (reason?: string) => {
      failure ??= reason === undefined ? "failed" : `failed: ${reason}`;
    };
    const returned = (passes.get(name) as PassFunction)(op, { name, signalPassFailure });
    if (returned instanceof Promise) throw wrongResult(returned, "");
    if (returned === false) signalPassFailure();
    if (failure) throw new WrongResult(failure);
    return true;
  };
}
