import { describeValue, expectType, refusal } from "../diagnostics/errors.ts";
import { type Callback, wrongResult } from "../engine/trampoline.ts";
import type { Context } from "../ir/context.ts";
import { coreOf } from "../ir/core-of.ts";
import type { Operation } from "../ir/operation.ts";
import type { RunningConversion } from "./running.ts";
import type { TypeConverter } from "./type-converter.ts";

/** Null has no opinion: an earlier callback for the same ops is asked, or else the op is unknown. */
export type LegalityCallback = (op: Operation) => boolean | null;

/** As `MlirRuleScope`. */
enum Scope {
  Op,
  Dialect,
  Rest,
}

/** As `RuleAction` in wasm/core/conversion/target.h. */
enum Action {
  Legal,
  Illegal,
  Dynamic,
  Recursive,
}

interface Rule {
  scope: Scope;
  name: string;
  action: Action;
  callback: Callback | undefined;
}

function expectName(name: string, scope: Scope): string {
  expectType(name, "string", scope === Scope.Op ? "the name of an op" : "the name of a dialect");
  if (name !== "" && name.includes(".") === (scope === Scope.Op)) return name;
  throw new RangeError(
    scope === Scope.Op
      ? `'${name}' is not the name of an op, such as "arith.addi"; a dialect has methods of its own`
      : `'${name}' is not the name of a dialect, such as "arith"; an op has methods of its own`,
  );
}

/**
 * Says which ops may remain after a conversion. An op's own rule goes before its dialect's, and of
 * two for the same name the later holds. An op with no rule is unknown.
 */
export class ConversionTarget {
  private readonly rules: (Rule | { structural: TypeConverter })[] = [];
  /** @internal Whether a conversion has used it. */
  wasApplied = false;

  constructor(readonly context: Context) {
    coreOf(context);
  }

  /** @internal */
  static expect(target: ConversionTarget, context: Context): ConversionTarget {
    if (!(target instanceof ConversionTarget)) {
      throw new TypeError(`expected a ConversionTarget, not ${describeValue(target)}`);
    }
    if (target.context === context) return target;
    throw refusal("other-context", "this ConversionTarget belongs to another context");
  }

  /** @internal */
  get isEmpty(): boolean {
    return this.rules.length === 0;
  }

  private adapt(isLegal: LegalityCallback): Callback {
    expectType(isLegal, "function", "a legality callback");
    return ([op]) => {
      const answer = isLegal(op as Operation);
      if (typeof answer === "boolean") return answer;
      if (answer !== null) throw wrongResult(answer, "true, false, or null for no opinion");
      this.context.core.labLegalityAbstain();
      return false;
    };
  }

  private add(scope: Scope, names: readonly string[], action: Action, callback?: Callback): this {
    const rules = names.map((name) => ({ scope, name: expectName(name, scope), action, callback }));
    this.rules.push(...rules);
    return this;
  }

  addLegalOp(...names: string[]): this {
    return this.add(Scope.Op, names, Action.Legal);
  }

  addIllegalOp(...names: string[]): this {
    return this.add(Scope.Op, names, Action.Illegal);
  }

  addLegalDialect(...names: string[]): this {
    return this.add(Scope.Dialect, names, Action.Legal);
  }

  addIllegalDialect(...names: string[]): this {
    return this.add(Scope.Dialect, names, Action.Illegal);
  }

  addDynamicallyLegalOp(names: string | readonly string[], isLegal: LegalityCallback): this {
    return this.add(Scope.Op, [names].flat(), Action.Dynamic, this.adapt(isLegal));
  }

  addDynamicallyLegalDialect(names: string | readonly string[], isLegal: LegalityCallback): this {
    return this.add(Scope.Dialect, [names].flat(), Action.Dynamic, this.adapt(isLegal));
  }

  /** Decides about the ops that no other rule covers. */
  markUnknownOpDynamicallyLegal(isLegal: LegalityCallback): this {
    this.rules.push({
      scope: Scope.Rest,
      name: "",
      action: Action.Dynamic,
      callback: this.adapt(isLegal),
    });
    return this;
  }

  /** Where such an op is legal, and `holds` does not say no, all that is inside it is legal too. */
  markOpRecursivelyLegal(name: string, holds?: LegalityCallback): this {
    expectName(name, Scope.Op);
    const own = this.rules
      .filter((rule): rule is Rule => "name" in rule && rule.name === name)
      .at(-1);
    if (!own || own.action === Action.Illegal) {
      throw new RangeError(
        `'${name}' must be legal before it is recursively so; call addLegalOp or addDynamicallyLegalOp first`,
      );
    }
    return this.add(
      Scope.Op,
      [name],
      Action.Recursive,
      holds === undefined ? undefined : this.adapt(holds),
    );
  }

  /** @internal */
  addStructural(typeConverter: TypeConverter): void {
    this.rules.push({ structural: typeConverter });
  }

  /** @internal Gives `use` the core's target, which lasts until that returns. */
  lend<T>(running: RunningConversion, use: (address: number) => T): T {
    const { core } = this.context;
    const address = core.labTargetCreate();
    this.wasApplied = true;
    try {
      for (const rule of this.rules) {
        if ("structural" in rule) {
          core.labTargetAddStructural(address, running.idOf(rule.structural.callback));
        } else {
          const id = rule.callback ? running.idOf(rule.callback) : 0;
          core.labTargetAddRule(address, rule.scope, rule.name, rule.action, id);
        }
      }
      core.labTargetFinish(address);
      return use(address);
    } finally {
      if (!this.context.isDisposed) core.labTargetDestroy(address);
    }
  }
}
