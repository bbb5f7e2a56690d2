// The callbacks that the core holds for as long as one conversion runs.

import type { Callback, Role } from "../engine/trampoline.ts";
import type { Context } from "../ir/context.ts";

export class RunningConversion {
  private static readonly byContext = new WeakMap<Context, RunningConversion>();
  private readonly ids = new Map<Callback, number>();
  /** The core refuses a conversion inside another, but only after this one was made. */
  private readonly outer: RunningConversion | undefined;

  constructor(private readonly context: Context) {
    this.outer = RunningConversion.in(context);
    RunningConversion.byContext.set(context, this);
  }

  static in(context: Context): RunningConversion | undefined {
    return RunningConversion.byContext.get(context);
  }

  idOf(callback: Callback, role: Role = "reader"): number {
    const id = this.ids.get(callback) ?? this.context.engine.trampoline.add(callback, role);
    this.ids.set(callback, id);
    return id;
  }

  end(): void {
    for (const id of this.ids.values()) this.context.engine.trampoline.remove(id);
    if (this.outer) RunningConversion.byContext.set(this.context, this.outer);
    else RunningConversion.byContext.delete(this.context);
  }
}
