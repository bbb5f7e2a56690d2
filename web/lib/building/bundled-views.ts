// The view classes of the dialects that have been imported. They are part of the program, like the
// builders; which class an op gets is for its context to decide.

import type { OpViewClass, OpViewMixin, OpViewMixins } from "./op-views.ts";

const classes = new Map<string, OpViewClass>();

export const bundledViews: ReadonlyMap<string, OpViewClass> = classes;

export function addGeneratedView(View: OpViewClass): void {
  classes.set(View.operationName, View);
}

/** For a dialect's entry point, to add what ODS cannot say. */
export function refineViews<Name extends string>(mixins: OpViewMixins<Name>): void {
  for (const [name, mixin] of Object.entries(mixins as object as Record<string, OpViewMixin>)) {
    const Base = classes.get(name) as OpViewClass;
    classes.set(name, namedLike(Base, mixin(Base)));
  }
}

/** `class extends Base {}` has no name to show in messages. */
export function namedLike(Base: OpViewClass, View: OpViewClass): OpViewClass {
  return View.name ? View : Object.defineProperty(View, "name", { value: Base.name });
}
