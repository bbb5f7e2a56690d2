import type { DeclaredOp } from "../definitions/hooks/types.ts";
import {
  describeValue,
  expectInteger,
  expectOptions,
  expectType,
  refusal,
} from "../diagnostics/errors.ts";
import type { Callback } from "../engine/trampoline.ts";
import type { Context } from "../ir/context.ts";
import { coreOf } from "../ir/core-of.ts";
import type { OpNamed } from "../ir/op-classes.ts";
import { adaptPattern, type ConversionTraits, type PatternFunction } from "./callbacks.ts";
import { PDLModule } from "./pdl-module.ts";

declare module "../definitions/hooks/types.ts" {
  interface CanonicalizationKinds {
    function: PatternFunction<DeclaredOp>;
    module: PDLModule;
    set: RewritePatternSet;
  }
}

export interface PatternOptions {
  /** The name in traces and messages. Default: the function's name, or the pattern's position. */
  name?: string;
  /** Of the patterns that match an op, the one with the highest benefit is applied. Default: 1. */
  benefit?: number;
}

interface JavaScriptPattern extends Required<PatternOptions> {
  rootName: string;
  callback: Callback;
  conversion: ConversionTraits | undefined;
}

/** @internal One of upstream's sets of patterns, as `labPatternSetPopulate` takes it. */
export interface Population {
  name: string;
  typeConverter?: Callback;
  options: readonly number[];
}

/** PDL and JavaScript patterns, to be frozen together. At equal benefit, JavaScript goes first. */
export class RewritePatternSet {
  private readonly modules = new Set<PDLModule>();
  private readonly patterns: JavaScriptPattern[] = [];
  /** @internal The type converters for which it has the structural conversions. */
  readonly structural = new Set<Callback>();
  /** @internal */
  readonly populations: Population[] = [];

  constructor(readonly context: Context) {
    coreOf(context);
  }

  /** @internal */
  static expect(patterns: RewritePatternSet): RewritePatternSet {
    if (patterns instanceof RewritePatternSet) return patterns;
    throw new TypeError(`expected a RewritePatternSet, not ${describeValue(patterns)}`);
  }

  /** @internal */
  get isEmpty(): boolean {
    return (
      this.patterns.length + this.structural.size + this.populations.length === 0 &&
      [...this.modules].every((pdl) => pdl.patterns.length === 0)
    );
  }

  /** Adds a pattern for the ops of one name, or with `null` for every op. */
  add<Name extends string = string>(
    rootName: Name | null,
    pattern: PatternFunction<OpNamed<Name>>,
    options: PatternOptions = {},
  ): this {
    expectType(pattern, "function", "a pattern");
    expectOptions(options, ["name", "benefit"], "a pattern");
    return this.addCallback(
      rootName,
      adaptPattern(pattern as PatternFunction),
      pattern.name,
      options,
    );
  }

  /** @internal */
  addCallback(
    rootName: string | null,
    callback: Callback,
    functionName: string,
    options: PatternOptions,
    conversion?: ConversionTraits,
  ): this {
    if (rootName !== null && expectType(rootName, "string", "the name of the root op") === "") {
      throw new RangeError("the name of the root op is empty; pass null to match every op");
    }
    this.patterns.push({
      rootName: rootName ?? "",
      callback,
      conversion,
      name: expectType(options.name ?? functionName, "string", "a pattern's name"),
      benefit: expectInteger(options.benefit ?? 1, 0, 65534, "benefit"),
    });
    return this;
  }

  /** Adds the patterns of `pdl`. Each module calls its own functions. Adding one twice does nothing. */
  addPDL(pdl: PDLModule): this {
    if (!(pdl instanceof PDLModule)) {
      throw new TypeError(`expected a PDLModule, not ${describeValue(pdl)}`);
    }
    if (pdl.context !== this.context)
      throw refusal("other-context", "this PDLModule belongs to another context");
    this.modules.add(pdl);
    return this;
  }

  /** @internal */
  addAll(other: RewritePatternSet): void {
    if (other.context !== this.context) {
      throw refusal("other-context", "this RewritePatternSet belongs to another context");
    }
    for (const converter of other.structural) this.structural.add(converter);
    this.populations.push(...other.populations.filter((one) => !this.populations.includes(one)));
    for (const pdl of other.modules) this.modules.add(pdl);
    this.patterns.push(...other.patterns.filter((one) => !this.patterns.includes(one)));
  }

  /** Checks and compiles the patterns, and warns of those that cannot match. The set stays usable. */
  freeze(): FrozenRewritePatternSet {
    const { core } = this.context;
    return FrozenRewritePatternSet.build(this.context, (set, register) => {
      const mark = (traits: ConversionTraits | undefined) => {
        const id = traits?.typeConverter ? register(traits.typeConverter) : 0;
        if (traits) core.labPatternSetMarkForConversion(set, id, traits.mayRecurse);
      };
      for (const pdl of this.modules) {
        for (const { name, isConstraint, callback } of pdl.allFunctions) {
          core.labPatternSetAddFunction(set, name, isConstraint, register(callback));
        }
        core.labPatternSetAddPDL(set, pdl.module.operation);
        mark(pdl.conversion);
      }
      for (const { rootName, name, benefit, callback, conversion } of this.patterns) {
        core.labPatternSetAddCallback(set, rootName, name, benefit, register(callback));
        mark(conversion);
      }
      for (const converter of this.structural)
        core.labPatternSetAddStructural(set, register(converter));
      for (const { name, typeConverter, options } of this.populations) {
        core.labPatternSetPopulate(set, name, typeConverter ? register(typeConverter) : 0, options);
      }
    });
  }
}

/** Patterns that are ready to be applied, any number of times, in their own context. */
export class FrozenRewritePatternSet implements Disposable {
  private readonly callbackIds = new Map<Callback, number>();

  private constructor(
    readonly context: Context,
    private address: number,
  ) {}

  /** @internal */
  static build(
    context: Context,
    fill: (set: number, register: (callback: Callback) => number) => void,
  ): FrozenRewritePatternSet {
    const frozen = new FrozenRewritePatternSet(context, context.core.labPatternSetCreate());
    try {
      fill(frozen.address, (callback) => {
        const id = frozen.callbackIds.get(callback) ?? context.engine.trampoline.add(callback);
        frozen.callbackIds.set(callback, id);
        return id;
      });
      context.core.labPatternSetFreeze(frozen.address);
      return frozen;
    } catch (error) {
      frozen.dispose();
      throw error;
    }
  }

  /** @internal */
  static addressOf(patterns: FrozenRewritePatternSet, context: Context): number {
    if (!(patterns instanceof FrozenRewritePatternSet)) {
      throw new TypeError(`expected the result of freeze(), not ${describeValue(patterns)}`);
    }
    if (patterns.context !== context) {
      throw refusal(
        "other-context",
        "these patterns were frozen in another context; freeze them in this one",
      );
    }
    if (patterns.address === 0) throw refusal("expired-object", "these patterns were disposed");
    return patterns.address;
  }

  dispose(): void {
    if (this.address === 0 || this.context.isDisposed) return;
    this.context.core.labPatternSetDestroy(this.address);
    this.address = 0;
    for (const id of this.callbackIds.values()) this.context.engine.trampoline.remove(id);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
