// Ops of the user's that have no `evaluate` hook mean what the user's lowering makes of them.

import type { Lowering } from "../definitions/hooks/types.ts";
import { describeValue } from "../diagnostics/errors.ts";
import { PassManager } from "../drivers/pass-manager.ts";
import type { Module } from "../ir/module.ts";

export function expectLowering(lowering: unknown): void {
  if (lowering === undefined || ["string", "function"].includes(typeof lowering)) return;
  throw new TypeError(`a lowering is a pipeline or a function, not ${describeValue(lowering)}`);
}

const anchored = (passes: string) =>
  /^\s*(builtin\.module|any)\s*\(/.test(passes) ? passes : `builtin.module(${passes})`;

export function dialectsWithoutMeaning({ context, operation }: Module): string[] {
  const names = context.core.labModuleListOpsWithoutMeaning(operation);
  return names.map((name) => name.split(".")[0] as string);
}

/**
 * Calls `use` with the module; or, if some of its ops have no meaning, with a copy that their
 * dialects' hooks have lowered, and then `fallback`.
 */
export function withMeaning<T>(
  module: Module,
  fallback: Lowering | undefined,
  use: (module: Module) => T,
): T {
  const { context } = module;
  const applied = new Set<Lowering>();
  let copy: Module | undefined;
  const next = () => {
    const lacking = dialectsWithoutMeaning(copy ?? module);
    const hooks = lacking.map((name) => context.ownDialects.all.get(name)?.hooks.lowering);
    return lacking.length > 0
      ? [...hooks, fallback].find((one) => one && !applied.has(one))
      : undefined;
  };
  try {
    for (let lowering = next(); lowering; lowering = next()) {
      applied.add(lowering);
      copy ??= module.clone();
      if (typeof lowering === "string") PassManager.parse(context, anchored(lowering)).run(copy);
      else lowering(copy);
    }
    return use(copy ?? module);
  } finally {
    if (!context.isDisposed) copy?.dispose();
  }
}
