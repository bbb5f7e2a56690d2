// The PDL of one rule. What PDL cannot say is C++ over its handles, which the core evaluates.

import { stringLiteral } from "../../definitions/ods/description.ts";
import type { Expression, FileScope } from "../../expressions/expressions.ts";
import type { At } from "../../tablegen/records.ts";

export type HandleKind =
  "value" | "range<value>" | "attribute" | "operation" | "type" | "range<type>";

/** `code` is C++ in which a handle stands between backticks, as in "getType(`%1`)". */
export interface Entity {
  kind: HandleKind;
  code: string;
}

/** The functions that the rules of a file call and that need no script, by name. */
export type Builtins = Map<string, { isConstraint: boolean; does: Expression | "locate" }>;

/** A mistake in a rule, or something in it that only C++ can do. */
export class RuleError extends Error {}

const handlePattern = /`(%\d+)`/g;

export class PDLWriter {
  readonly lines: string[] = [];
  isRewriting = false;
  /** Where what is written next stands. */
  at: At;
  private readonly kinds = new Map<string, HandleKind>();
  private readonly computed = new Map<string, string>();

  constructor(
    readonly scope: FileScope,
    private readonly builtins: Builtins,
    at: At,
  ) {
    this.at = at;
  }

  location([file, line, column] = this.at): string {
    return `loc(${stringLiteral(file)}:${line}:${column})`;
  }

  write(op: string, kinds: readonly HandleKind[] = []): Entity[] {
    const handles = kinds.map((kind) => {
      const handle = `%${this.kinds.size}`;
      this.kinds.set(handle, kind);
      return handle;
    });
    this.lines.push(
      `${handles.length > 0 ? `${handles.join(", ")} = ` : ""}${op} ${this.location()}`,
    );
    return kinds.map((kind, index) => ({ kind, code: `\`${handles[index]}\`` }));
  }

  define(op: string, kind: HandleKind): Entity {
    return this.write(op, [kind])[0] as Entity;
  }

  private typed(handles: readonly string[]): string {
    return `${handles.join(", ")} : ${handles.map((one) => `!pdl.${this.kinds.get(one)}`).join(", ")}`;
  }

  /** As in "(%1, %2 : !pdl.value, !pdl.type)"; empty for none. */
  list(entities: readonly Entity[]): string {
    return entities.length > 0 ? `(${this.typed(entities.map((one) => this.handleOf(one)))})` : "";
  }

  /** Calls the function `name`, which is a script's unless it has been given to `provide`. */
  call(name: string, args: readonly Entity[], results: readonly HandleKind[] = []): Entity[] {
    const types =
      results.length > 0 ? ` : ${results.map((kind) => `!pdl.${kind}`).join(", ")}` : "";
    const op = this.isRewriting ? "pdl.apply_native_rewrite" : "pdl.apply_native_constraint";
    return this.write(`${op} ${stringLiteral(name)}${this.list(args)}${types}`, results);
  }

  /** Returns the name, with a number if something else has it. */
  provide(wanted: string, does: Expression | "locate"): string {
    const isConstraint = !this.isRewriting;
    const addressOf = (one: typeof does) => (one === "locate" ? 0 : one.address);
    for (let name = wanted, number = 2; ; name = `${wanted} (${number++})`) {
      const known = this.builtins.get(name) ?? { isConstraint, does };
      this.builtins.set(name, known);
      if (known.isConstraint === isConstraint && addressOf(known.does) === addressOf(does))
        return name;
    }
  }

  /** Returns undefined unless the core can evaluate all of it. */
  compile(code: string): { expression: Expression; args: Entity[] } | undefined {
    const handles = [
      ...new Set(Array.from(code.matchAll(handlePattern), ([, one]) => one as string)),
    ];
    const expression = this.scope.compile(
      code.replace(handlePattern, (_, one) => `$${handles.indexOf(one)}`),
    );
    if (!expression || this.scope.expressions.unfilled(expression).length > 0) return undefined;
    // A constraint must have an argument, and the first handle belongs to the match.
    if (handles.length === 0 && !this.isRewriting) handles.push("%0");
    const args = handles.map((one) => ({
      kind: this.kinds.get(one) as HandleKind,
      code: `\`${one}\``,
    }));
    return { expression, args };
  }

  evaluate(name: string, code: string, results: readonly HandleKind[] = []): Entity[] {
    const compiled = this.compile(code);
    if (!compiled) {
      const shown = code.replace(handlePattern, "...");
      throw new RuleError(
        `'${shown}' is C++ that is not understood; put it in a NativeCodeCall, and give that as a function`,
      );
    }
    return this.call(this.provide(name, compiled.expression), compiled.args, results);
  }

  handleOf({ kind, code }: Entity): string {
    const plain = /^`(%\d+)`$/.exec(code)?.[1];
    if (plain) return plain;
    // What the match has computed is not passed on to the rewrite.
    const key = `${this.isRewriting} ${kind} ${code}`;
    const name = `getting ${kind === "range<value>" ? "the values" : `the ${kind}`}`;
    const handle =
      this.computed.get(key) ?? this.handleOf(this.evaluate(name, code, [kind])[0] as Entity);
    this.computed.set(key, handle);
    return handle;
  }
}

/** Fills in `$0`, `$1...` and `$_self`, as mlir-tblgen does. */
export function substitute(code: string, args: readonly string[], self?: string): string {
  return code.replace(/\$(?:(\d+)(\.\.\.)?|_self\b)/g, (all, index, andOn) => {
    const chosen =
      index === undefined
        ? [self]
        : args.slice(Number(index), andOn ? undefined : Number(index) + 1);
    return chosen[0] === undefined && !andOn ? all : chosen.map((one) => `(${one})`).join(", ");
  });
}
