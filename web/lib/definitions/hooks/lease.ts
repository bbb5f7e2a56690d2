import { refusal } from "../../diagnostics/errors.ts";
import type { Core } from "../../engine/core.generated.ts";
import type { Context } from "../../ir/context.ts";

const innermost = new WeakMap<Context, Lease>();

/** The right of one call of a hook to the exports that serve the innermost hook. */
export class Lease {
  private constructor(private readonly context: Context) {}

  static during<T>(context: Context, work: (lease: Lease) => T): T {
    const outer = innermost.get(context);
    const lease = new Lease(context);
    innermost.set(context, lease);
    try {
      return work(lease);
    } finally {
      if (outer) innermost.set(context, outer);
      else innermost.delete(context);
    }
  }

  get core(): Core {
    if (innermost.get(this.context) === this) return this.context.core;
    throw refusal("expired-object", "this serves only the call of the hook that it was passed to");
  }
}

/** A number where one holds the value exactly, as it does the size of a dynamic dimension. */
export function plainInteger(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) || value === -(2n ** 63n) ? Number(value) : value;
}
