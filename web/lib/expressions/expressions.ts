// The expressions of one context, and the places in them that only a hook can fill.

import type { Core } from "../engine/core.generated.ts";
import type { ConstraintRecord, Records } from "../tablegen/records.ts";
import { CppClasses } from "./classes.ts";
import { quoted } from "./cpp-syntax.ts";
import { lowerCpp, type Tree, type Vocabulary } from "./lowering.ts";
import { conjunction, conjunctsOf } from "./predicates.ts";

export interface Expression {
  address: number;
  /** The names of the functions that it calls for want of C++. */
  needs: readonly string[];
}

/** C++ that is not understood, and goes by the name of its record or else by its summary. */
export interface Gap {
  code: string;
  calls: number[];
  callback?: number;
}

export type Variables = Vocabulary["variables"];

export class Expressions {
  readonly classes = new CppClasses();
  readonly gaps = new Map<string, Gap>();
  private readonly words = new Map<string, boolean>();
  /** Equal trees are one, so that ops with one rule of inference share its model. */
  private readonly addresses = new Map<string, number>();

  constructor(private readonly core: () => Core) {}

  readonly hasWord = (name: string, count: number): boolean => {
    const key = `${name}/${count}`;
    if (!this.words.has(key)) {
      const nothing = this.create("null", "", []);
      const isForm = /^(integer|float|string|null|argument|local|list|let|map|all|hook)$/.test(
        name,
      );
      this.words.set(key, !isForm && this.create(name, "", Array(count).fill(nothing)) !== 0);
    }
    return this.words.get(key) as boolean;
  };

  private create(name: string, text: string, children: number[]): number {
    const key = JSON.stringify([name, text, children]);
    let address = this.addresses.get(key);
    if (address !== undefined) return address;
    const label = name === "hook" ? `the function '${text}'` : text;
    address = this.core().labExpressionCreate(name, label, children);
    this.addresses.set(key, address);
    if (name === "hook") {
      const gap = this.gapNamed(text, "");
      gap.calls.push(address);
      if (gap.callback) this.core().labExpressionBindHook(address, gap.callback);
    }
    return address;
  }

  emit(tree: Tree): Expression {
    const needs = new Set<string>();
    const visit = ({ name, text = "", children, local }: Tree, bound: symbol[]): number => {
      if (name === "local") return this.create(name, String(bound.indexOf(local as symbol)), []);
      if (name === "hook") needs.add(text);
      const inner = (index: number) => (local && index === 1 ? [local, ...bound] : bound);
      const addresses = children.map((child, index) => visit(child, inner(index)));
      return this.create(name, text, addresses);
    };
    return { address: visit(tree, []), needs: [...needs] };
  }

  gapNamed(name: string, code: string): Gap {
    const gap = this.gaps.get(name) ?? { code, calls: [] };
    this.gaps.set(name, gap);
    return gap;
  }

  fill(name: string, callback: number): void {
    const gap = this.gapNamed(name, "");
    gap.callback = callback;
    for (const call of gap.calls) this.core().labExpressionBindHook(call, callback);
  }

  unfilled({ needs }: Pick<Expression, "needs">): string[] {
    return needs.filter((name) => !this.gaps.get(name)?.callback);
  }
}

/** Compiles the C++ of one `.td` file. `$_self` is an expression's first argument. */
export class FileScope {
  readonly classes: CppClasses;
  /** For C++ that names no variable of an op. */
  private readonly lowered = new Map<string, Tree | undefined>();
  private readonly constraints = new Map<number | null, Expression | undefined>();

  constructor(
    readonly expressions: Expressions,
    readonly records: Records,
  ) {
    this.classes = new CppClasses(expressions.classes);
    this.classes.add(records);
  }

  private lower(code: string, variables?: Variables): Tree | undefined {
    if (!variables && this.lowered.has(code)) return this.lowered.get(code);
    const tree = lowerCpp(code, {
      classes: this.classes,
      hasWord: this.expressions.hasWord,
      variables: { $_self: "$0", $_op: "$1", ...variables },
    });
    if (!variables) this.lowered.set(code, tree);
    return tree;
  }

  understands(code: string, variables?: Variables): boolean {
    return this.lower(code, variables) !== undefined;
  }

  compile(code: string, variables?: Variables): Expression | undefined {
    const tree = this.lower(code, variables);
    return tree && this.expressions.emit(tree);
  }

  /** `code` itself if it is understood, and else a call of the function `name` with `subject`. */
  orGap(code: string, name: string, subject: string, variables?: Variables): string {
    if (this.understands(code, variables)) return code;
    const plain = name.replace(/\s+/g, " ").trim();
    this.expressions.gapNamed(plain, code);
    return `labHook(${[quoted(plain), subject].filter(Boolean).join(", ")})`;
  }

  /** What is understood of a constraint stays in force beside what is not. */
  conditionOf({ record, summary, predicate }: ConstraintRecord, variables?: Variables): string {
    if (predicate === null) return "true";
    const settle = (name: string, conjuncts: string[]) => {
      const odd = conjuncts.filter((code) => !this.understands(code, variables));
      if (odd.length === 0) return conjuncts;
      const code = conjunction(odd);
      const gap = this.orGap(code, name || code, "$_self", variables);
      return [...conjuncts.filter((one) => !odd.includes(one)), gap];
    };
    const all = conjunctsOf(this.records.predicates, predicate, settle);
    return conjunction(settle(record || summary, all));
  }

  /** Undefined if anything meets it. */
  constraint(record: ConstraintRecord, variables?: Variables): Expression | undefined {
    if (!variables && this.constraints.has(record.predicate))
      return this.constraints.get(record.predicate);
    const code = this.conditionOf(record, variables);
    const compiled = /^\(*true\)*$/.test(code) ? undefined : this.compile(code, variables);
    if (!variables) this.constraints.set(record.predicate, compiled);
    return compiled;
  }
}
