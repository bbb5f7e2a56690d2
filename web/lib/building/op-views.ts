import { fromCore } from "../engine/references.ts";
import type { Context } from "../ir/context.ts";
import { Operation } from "../ir/operation.ts";

/** @internal Makes the object that stands for an op. */
export function wrapOperation(context: Context, handle: number): Operation {
  return new Operation(fromCore, context, handle);
}
