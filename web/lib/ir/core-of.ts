import { describeValue } from "../diagnostics/errors.ts";
import { Core } from "../engine/core.generated.ts";
import type { Context } from "./context.ts";

/** Returns the core of a context that a user passed. Context is not imported, as it imports all. */
export function coreOf(context: Context): Core {
  if (context?.core instanceof Core && "engine" in context) return context.core;
  const hint = (context as unknown) instanceof Promise ? "; write 'await Context.create()'" : "";
  throw new TypeError(`expected a Context, not ${describeValue(context)}${hint}`);
}
