// An op, a type, an attribute or a dialect while it is being described, and what it turns out to lack.

import { errorAt } from "../../diagnostics/diagnostic.ts";
import { MLIRError } from "../../diagnostics/errors.ts";
import type { Expression, FileScope, Variables } from "../../expressions/expressions.ts";
import type { Context } from "../../ir/context.ts";
import type { At, ConstraintRecord } from "../../tablegen/records.ts";
import {
  type Adapter,
  type AnyHook,
  describeHook,
  type HookDescription,
} from "../hooks/adapters.ts";
import type { DialectHooks } from "../hooks/types.ts";
import type { Description } from "./description.ts";

export type HookOwner = "op" | "type" | "attr" | "dialect";

export type Hooks = Readonly<Record<string, unknown>>;

/** Something that is declared, is C++, and has no hook. */
export interface Missing {
  owner: HookOwner;
  /** Of what would get the hook: for a directive or a function, of the dialect. */
  name: string;
  /** As in "verify", "custom.Name" or "functions.Name". Absent if no hook can stand for it. */
  hook?: string;
  /** What is not in force, as in "the verifier". */
  what: string;
  /** The op, type, attribute or dialect that declares it. */
  declaredBy: string;
}

export function invalidODS(context: Context, at: At, message: string): MLIRError {
  const { sources } = context.engine;
  return new MLIRError([
    sources.withSourceLine(errorAt("invalid-ods", sources.place(at), message)),
  ]);
}

export class Subject {
  readonly missing: Missing[] = [];

  constructor(
    readonly context: Context,
    readonly scope: FileScope,
    readonly owner: HookOwner,
    readonly name: string,
    readonly hooks: Hooks,
    readonly dialectHooks: DialectHooks,
  ) {}

  /** A type or an attribute has its sigil. */
  get label(): string {
    return `${{ type: "!", attr: "#", op: "", dialect: "" }[this.owner]}${this.name}`;
  }

  lacks(what: string, hook?: string): void {
    const [dialect = ""] = this.name.split(".");
    const whose = hook?.includes(".") ? { owner: "dialect" as const, name: dialect } : this;
    if (this.missing.some((other) => other.what === what && other.hook === hook)) return;
    const { owner, name } = whose;
    this.missing.push({ owner, name, ...(hook && { hook }), what, declaredBy: this.label });
  }

  /** Returns whether the hook is there. */
  needs(hook: string, what: string): boolean {
    if (!this.hooks[hook]) this.lacks(what, hook);
    return Boolean(this.hooks[hook]);
  }

  hook(
    name: string,
    adapt: (hook: AnyHook) => Adapter,
    hooks = this.hooks,
  ): HookDescription | undefined {
    const hook = hooks[name] as AnyHook | undefined;
    const label = `the ${name} hook of '${this.label}'`;
    return hook && describeHook(this.context, label, adapt(hook.bind(hooks)));
  }

  /** Returns whether nothing in it waits for a hook. */
  isWhole(expression: Expression | undefined): boolean {
    const unfilled = expression ? this.scope.expressions.unfilled(expression) : [];
    for (const name of unfilled) this.lacks(`the C++ of "${name}"`, `functions.${name}`);
    return unfilled.length === 0;
  }

  address(expression: Expression | undefined): number | undefined {
    this.isWhole(expression);
    return expression?.address;
  }

  /** Where `code` is not understood, it calls the function `name` with `argument`. */
  compile(code: string, name: string, argument = ""): Expression | undefined {
    return this.scope.compile(this.scope.orGap(code, name, argument));
  }

  constraint(record: ConstraintRecord | undefined, variables?: Variables): Description | undefined {
    const holds = record && this.address(this.scope.constraint(record, variables));
    return record && { holds, summary: record.summary };
  }
}
