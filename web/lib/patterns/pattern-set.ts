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
import { adaptPattern, type PatternFunction } from "./callbacks.ts";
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
}

/** PDL and JavaScript patterns, to be frozen together. At equal benefit, JavaScript goes first. */
export class RewritePatternSet {
  private readonly modules = new Set<PDLModule>();
  private readonly patterns: JavaScriptPattern[] = [];

  constructor(readonly context: Context) {
    coreOf(context);
  }

  /** @internal */
  get isEmpty(): boolean {
    return (
      this.patterns.length === 0 && [...this.modules].every((pdl) => pdl.patterns.length === 0)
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
    if (rootName !== null && expectType(rootName, "string", "the name of the root op") === "") {
      throw new RangeError("the name of the root op is empty; pass null to match every op");
    }
    this.patterns.push({
      rootName: rootName ?? "",
      callback: adaptPattern(pattern as PatternFunction),
      name: expectType(options.name ?? pattern.name, "string", "a pattern's name"),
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
    for (const pdl of other.modules) this.modules.add(pdl);
    this.patterns.push(...other.patterns.filter((one) => !this.patterns.includes(one)));
  }

  /** Checks and compiles the patterns, and warns of those that cannot match. The set stays usable. */
  freeze(): FrozenRewritePatternSet {
    const { core } = this.context;
    return FrozenRewritePatternSet.build(this.context, (set, register) => {
      for (const pdl of this.modules) {
        for (const { name, isConstraint, callback } of pdl.allFunctions) {
          core.labPatternSetAddFunction(set, name, isConstraint, register(callback));
        }
        core.labPatternSetAddPDL(set, pdl.module.operation);
      }
      for (const { rootName, name, benefit, callback } of this.patterns) {
        core.labPatternSetAddCallback(set, rootName, name, benefit, register(callback));
      }
    });
  }
}

/** Patterns that are ready to be applied, any number of times, in their own context. */
export class FrozenRewritePatternSet implements Disposable {
  private readonly callbackIds: number[] = [];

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
        const id = context.engine.trampoline.add(callback);
        frozen.callbackIds.push(id);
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
    for (const id of this.callbackIds) this.context.engine.trampoline.remove(id);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
