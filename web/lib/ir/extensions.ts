// How higher layers take part in a context, which knows none of them.

import type { SourceText } from "../diagnostics/source-text.ts";
import type { Core } from "../engine/core.generated.ts";
import type { ReferenceClass } from "../engine/references.ts";
import type { Attribute } from "./attribute.ts";
import type { Context, ContextOptions } from "./context.ts";
import type { Operation } from "./operation.ts";
import type { Type } from "./type.ts";

interface ContextHooks {
  /** The options of `Context.create` that higher layers add, each with what acts on it. */
  options: Record<string, (context: Context, options: ContextOptions) => void>;
  beforeParsing?(context: Context, source: SourceText): void;
  /** Tells a spare instance as much of the user's dialects as it needs to read their bytecode. */
  outlineDialects?(context: Context, spare: Core): void;
  wrapOperation?(context: Context, handle: number): Operation;
  /** Asked first by `hasTrait`. Undefined if the user's dialects do not know the name. */
  declaredTrait?(op: Operation, name: string): boolean | undefined;
  dynamicTypeClass?(context: Context, name: string): ReferenceClass<Type>;
  dynamicAttributeClass?(context: Context, name: string): ReferenceClass<Attribute>;
}

export const contextHooks: ContextHooks = { options: {} };

type Parts = { [Name in keyof Context]?: (context: Context) => Context[Name] };

const partMakers: Parts = {};

/**
 * Gives every context the members that a layer has declared by merging into `Context`: `methods`,
 * and `parts`, of which each context gets its own.
 */
export function extendContexts(
  { prototype }: { prototype: Context },
  parts: Parts,
  methods: Partial<Context> & ThisType<Context>,
): void {
  Object.assign(partMakers, parts);
  for (const [name, value] of Object.entries(methods)) {
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
}

export function addParts(context: Context): void {
  for (const [name, make] of Object.entries(partMakers)) Reflect.set(context, name, make(context));
}
