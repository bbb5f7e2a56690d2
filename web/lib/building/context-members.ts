// What a context has for builders and op views.

import { Context } from "../ir/context.ts";
import { contextHooks, extendContexts } from "../ir/extensions.ts";
import { type ExtendOpViewsOptions, type OpViewMixins, OpViews } from "./op-views.ts";
import { type ValueBuilder, type ValueBuilderKey, ValueBuilders } from "./value-builders.ts";

declare module "../ir/context.ts" {
  interface Context {
    /** @internal */
    readonly valueBuilders: ValueBuilders;
    /** @internal */
    readonly opViews: OpViews;

    /**
     * Has builders hand out `builder(value)` in place of each value of a type: their results, and
     * the arguments of region callbacks. An exact type wins, then the first RegExp, then the class.
     */
    registerValueBuilder(key: ValueBuilderKey, builder: ValueBuilder): void;

    /** The value builder that applies to a type, or the one registered for a class or a RegExp. */
    valueBuilderFor(key: ValueBuilderKey): ValueBuilder | undefined;

    /** Gives ops of this context, also those already seen, the class that a mixin makes of theirs. */
    extendOpViews<Name extends string>(
      mixins: OpViewMixins<Name>,
      options?: ExtendOpViewsOptions,
    ): void;
  }
}

extendContexts(
  Context,
  {
    valueBuilders: (context) => new ValueBuilders(context),
    opViews: (context) => new OpViews(context),
  },
  {
    registerValueBuilder(key, builder) {
      this.valueBuilders.register(key, builder);
    },
    valueBuilderFor(key) {
      return this.valueBuilders.find(key);
    },
    extendOpViews(mixins, options) {
      this.opViews.extend(mixins, options);
    },
  },
);

contextHooks.wrapOperation = (context, handle) => context.opViews.wrap(handle);
