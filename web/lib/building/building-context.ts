import {
  type AttributeBuilder,
  type AttributeBuilderKey,
  AttributeBuilders,
} from "../ir/attribute-builders.ts";
import type { Context } from "../ir/context.ts";
import { ParsedTexts } from "../ir/parsed-texts.ts";
import { bundledViews, type ExtendOpViewsOptions, type OpViewMixins, OpViews } from "./op-views.ts";
import { type ValueBuilder, type ValueBuilderKey, ValueBuilders } from "./value-builders.ts";

/** The part of a context that customises builders. */
export abstract class BuildingContext {
  /** @internal */
  readonly texts = new ParsedTexts(this as unknown as Context);
  /** @internal */
  readonly valueBuilders = new ValueBuilders(this as unknown as Context);
  /** @internal */
  readonly attributeBuilders = new AttributeBuilders(this as unknown as Context);
  /** @internal */
  readonly opViews = new OpViews(bundledViews);

  /**
   * Has builders hand out `builder(value)` in place of each value of a type: their results, and the
   * arguments of region callbacks. An exact type wins, then the first RegExp, then the class.
   */
  registerValueBuilder(key: ValueBuilderKey, builder: ValueBuilder): void {
    this.valueBuilders.register(key, builder);
  }

  /** The value builder that applies to a type, or the one registered for a class or a RegExp. */
  valueBuilderFor(key: ValueBuilderKey): ValueBuilder | undefined {
    return this.valueBuilders.find(key);
  }

  /**
   * Has `builder` turn plain values into attributes. `kind` is an attribute's name in ODS
   * ("I64Attr"), the class of the value, or, where any attribute may stand, its `typeof`.
   */
  registerAttributeBuilder<Plain>(
    kind: AttributeBuilderKey<Plain>,
    builder: AttributeBuilder<Plain>,
  ): void {
    this.attributeBuilders.register(kind, builder as AttributeBuilder<unknown>);
  }

  /** Gives ops of this context, also those already seen, the class that a mixin makes of theirs. */
  extendOpViews<Name extends string>(
    mixins: OpViewMixins<Name>,
    options?: ExtendOpViewsOptions,
  ): void {
    this.opViews.extend(mixins, options);
  }
}
