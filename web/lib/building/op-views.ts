import { describeValue, expectOptions, expectType } from "../diagnostics/errors.ts";
import { fromCore, slotOf } from "../engine/references.ts";
import type { Context } from "../ir/context.ts";
import { Operation } from "../ir/operation.ts";
import { bundledViews, namedLike } from "./bundled-views.ts";
import { OpView } from "./op-view.ts";

/** The view classes by op name. Importing a dialect adds its own. */
// biome-ignore lint/suspicious/noEmptyInterface: the dialects' declarations merge into it
export interface OpViewClasses {}

declare module "../ir/op-classes.ts" {
  interface OpClasses extends OpViewClasses {}
}

export type OpViewClass = typeof OpView;

export type OpViewMixin<Base extends OpViewClass = OpViewClass> = (Base: Base) => Base;

export type OpViewMixins<Name extends string> = {
  readonly [N in Name]: OpViewMixin<
    N extends keyof OpViewClasses ? Extract<OpViewClasses[N], OpViewClass> : OpViewClass
  >;
};

export interface ExtendOpViewsOptions {
  /** May give a mixin for an op that has none by name. It is asked once for each op name. */
  select?: ((Base: OpViewClass) => OpViewMixin | undefined | null) | undefined;
}

interface Extension extends ExtendOpViewsOptions {
  mixins: Map<string, OpViewMixin>;
  /** What it has made of each class, so that no mixin runs twice. */
  applied: Map<OpViewClass, OpViewClass>;
}

function apply({ mixins, select, applied }: Extension, Base: OpViewClass): OpViewClass {
  const known = applied.get(Base);
  if (known) return known;
  const what = `the mixin for '${Base.operationName}'`;
  const mixin = mixins.get(Base.operationName) ?? select?.(Base);
  const View = mixin ? expectType(mixin, "function", what)(Base) : Base;
  if (View !== Base && !(View?.prototype instanceof Base)) {
    throw new TypeError(
      `${what} must return a class that extends its argument, not ${describeValue(View)}`,
    );
  }
  applied.set(Base, namedLike(Base, View));
  return View;
}

/** The views of one context: its own or a bundled one, with extensions on top in their order. */
export class OpViews {
  private readonly extensions: Extension[] = [];
  /** Views of ops that ODS does not describe, for extensions to build on. */
  private readonly blank = new Map<string, OpViewClass>();
  /** Views of the ops that this context has from IRDL. */
  readonly defined = new Map<string, OpViewClass>();
  /** The op that each slot of the handle table was last seen to hold. */
  private readonly wrapped: Operation[] = [];

  constructor(private readonly context: Context) {}

  private blankView(name: string): OpViewClass {
    const View =
      this.blank.get(name) ??
      class NamedOp extends OpView {
        static override readonly operationName = name;
      };
    this.blank.set(name, View);
    return View;
  }

  private classOf(name: string): OpViewClass | undefined {
    const Base = this.defined.get(name) ?? bundledViews.get(name);
    if (this.extensions.length === 0) return Base;
    let View = Base ?? this.blankView(name);
    for (const extension of this.extensions) View = apply(extension, View);
    return View;
  }

  extend<Name extends string>(
    mixins: OpViewMixins<Name>,
    options: ExtendOpViewsOptions = {},
  ): void {
    expectOptions(mixins, Object.keys(mixins ?? {}), "extendOpViews");
    expectOptions(options, ["select"], "extendOpViews");
    const { select } = options;
    if (select !== undefined) expectType(select, "function", "select");
    const byName = new Map(Object.entries(mixins as object as Record<string, OpViewMixin>));
    for (const [name, mixin] of byName) expectType(mixin, "function", `the mixin for '${name}'`);

    const live = this.wrapped.filter((op) => op.isValid);
    this.extensions.push({ mixins: byName, select, applied: new Map() });
    try {
      for (const name of [...byName.keys(), ...live.map((op) => op.name)]) this.classOf(name);
    } catch (error) {
      this.extensions.pop();
      throw error;
    }
    // An op stays one and the same object, so that `===` keeps working.
    for (const op of live)
      Object.setPrototypeOf(op, (this.classOf(op.name) ?? Operation).prototype);
  }

  wrap(handle: number): Operation {
    const { context } = this;
    const hasViews = bundledViews.size > 0 || this.defined.size > 0 || this.extensions.length > 0;
    const name = hasViews && context.core.labHandleGetOperationName(handle);
    const op = new ((name && this.classOf(name)) || Operation)(fromCore, context, handle);
    this.wrapped[slotOf(handle)] = op;
    return op;
  }
}
