// The IR after a step of a trace, as a module that can be run.

import { refusal } from "../diagnostics/errors.ts";
import { Builder } from "../ir/builder.ts";
import type { Context } from "../ir/context.ts";
import { Module } from "../ir/module.ts";
import type { Operation } from "../ir/operation.ts";
import type { Value } from "../ir/value.ts";
import type { TraceReplay } from "../trace/replay.ts";
import type { Step } from "../trace/steps.ts";

function indexOf(module: Module) {
  const { sources } = module.context.engine;
  const opsByLine = new Map<number, Operation>();
  const valuesByName = new Map<string | undefined, Value>();
  const add = (value: Value, index: number) => {
    const { file = "", line = 0, column = 0 } = value.location.place ?? {};
    valuesByName.set(sources.nameAt([file, line, column], index), value);
  };
  module.operation.walk((op) => {
    // A terminator that is not written has the place of the op around it, which comes later.
    opsByLine.set(op.location.place?.line ?? 0, op);
    op.results.forEach(add);
    for (const block of op.regions.flatMap(({ blocks }) => blocks)) block.arguments.forEach(add);
  });
  return { opsByLine, valuesByName };
}

/** A conversion keeps each op beside what replaces it, until its end. */
function completeReplacements(
  module: Module,
  pending: Step["replaced"],
  lines: Map<number, number>,
): void {
  const { opsByLine, valuesByName } = indexOf(module);
  const replacements = pending.map(({ op: { id }, with: names }) => {
    const op = opsByLine.get(lines.get(id) ?? 0);
    const values = names.flatMap((name) => valuesByName.get(name) ?? []);
    if (!op || values.length !== names.length)
      throw refusal("no-such-step", "a replacement is not in the IR");
    return { op, values };
  });
  for (const { op, values } of replacements) {
    for (const [index, value] of values.entries()) {
      const result = op.results[index] as Value;
      const cast = () =>
        Builder.before(op).create("builtin.unrealized_conversion_cast", {
          operands: [value],
          results: [result.type],
        });
      result.replaceAllUsesWith(value.type.equals(result.type) ? value : cast());
    }
  }
  for (const { op } of replacements.toReversed()) if (op.isValid) op.erase();
}

/** Throws an MLIRError if that IR is not valid, as in the midst of a rewrite. */
export function withModuleAfter<T>(
  context: Context,
  replay: TraceReplay,
  count: number,
  use: (module: Module) => T,
): T {
  const module = Module.parse(context, replay.irAt(count), { fileName: `<step ${count}>` });
  try {
    const lines = new Map(replay.nodesAt(count).map(({ id, line }) => [id, line]));
    const pending = replay.steps
      .slice(0, count)
      .flatMap(({ rolledBack, replaced }) => (rolledBack ? [] : replaced))
      .filter(({ op }) => lines.has(op.id));
    if (pending.length > 0) completeReplacements(module, pending, lines);
    return use(module);
  } finally {
    if (!context.isDisposed) module.dispose();
  }
}
