// Tells the core about the user's dialects, and anew whenever they get more files or hooks.

import { OpView } from "../../building/op-view.ts";
import { Expressions, FileScope } from "../../expressions/expressions.ts";
import type { Context } from "../../ir/context.ts";
import { DynamicAttr, DynamicType } from "../../ir/dynamic.ts";
import type { Records } from "../../tablegen/records.ts";
import { hookNames } from "../hooks/checks.ts";
import {
  accessorsOfKind,
  accessorsOfOp,
  addAccessors,
  blankSubclassOf,
  methodsOf,
} from "../views.ts";
import { attributeCodec } from "./codecs.ts";
import { spell } from "./description.ts";
import { describeDialect } from "./dialects.ts";
import { describeKind } from "./kinds.ts";
import { describeOp } from "./ops.ts";
import { Outlines } from "./outlines.ts";
import { noRecords, type OwnDialect, type OwnKind, type OwnOp } from "./own-dialect.ts";
import { type HookOwner, type Hooks, Subject } from "./subject.ts";
import { syntaxOfAttribute } from "./syntax.ts";
import type { Surroundings } from "./traits.ts";

const methodsIn = (owner: HookOwner, hooks: Hooks) =>
  methodsOf(
    hooks,
    Object.keys(hooks).filter((name) => !hookNames[owner].includes(name)),
  );

export class Definer {
  readonly expressions = new Expressions(() => this.context.core);
  /** By the name with its sigil. */
  readonly kindViews = new Map<string, typeof DynamicType | typeof DynamicAttr>();
  readonly outlines = new Outlines();
  private scopes = new Map<Records, FileScope>();

  constructor(private readonly context: Context) {}

  private readonly scopeOf = (records: Records): FileScope => {
    const scope = this.scopes.get(records) ?? new FileScope(this.expressions, records);
    this.scopes.set(records, scope);
    return scope;
  };

  private subjectFor(
    dialect: OwnDialect,
    owner: HookOwner,
    name: string,
    records: Records,
    hooks: Hooks,
  ) {
    return new Subject(this.context, this.scopeOf(records), owner, name, hooks, dialect.hooks);
  }

  private defineDialect(dialect: OwnDialect): Subject {
    const { name, record } = dialect;
    const subject = this.subjectFor(dialect, "dialect", name, noRecords, dialect.hooks as Hooks);
    const description = describeDialect(subject, {
      record,
      opaqueTypes: dialect.findUnknownTypes(this.scopeOf),
      canonicalizations: () => dialect.frozenCanonicalizations,
    });
    this.context.core.labDefineDialect(name, spell(description));
    if (record) this.outlines.dialects.set(name, description);
    return subject;
  }

  private defineKind(dialect: OwnDialect, kind: OwnKind, { ownInterfaces }: Surroundings): Subject {
    const { record, records, origin, hooks } = kind;
    const owner = record.isType ? "type" : "attr";
    const subject = this.subjectFor(dialect, owner, record.name, records, hooks);
    const { description, fields } = describeKind(subject, record, { origin, ownInterfaces });
    this.context.core.labDefineKind(subject.label, spell(description));
    if (origin === "irdl") return subject;
    this.outlines.kinds.set(subject.label, description);
    const View =
      this.kindViews.get(subject.label) ??
      blankSubclassOf(record.isType ? DynamicType : DynamicAttr);
    addAccessors(View, [...accessorsOfKind(fields), ...methodsIn(owner, hooks)]);
    this.kindViews.set(subject.label, View);
    return subject;
  }

  private defineOp(
    dialect: OwnDialect,
    { record, records, hooks }: OwnOp,
    surroundings: Surroundings,
  ) {
    const { context } = this;
    const { name } = record;
    const subject = this.subjectFor(dialect, "op", name, records, hooks);
    const description = describeOp(subject, record, {
      ...surroundings,
      isFromIRDL: !dialect.record,
      usesProperties: dialect.record?.usePropertiesForAttributes ?? false,
      hasModel: (model) => context.registrations.hasOpModel(model, name),
    });
    context.core.labDefineOp(spell(description));
    if (!dialect.record) return subject;
    this.outlines.ops.set(name, description);
    const View =
      context.opViews.defined.get(name) ??
      Object.assign(blankSubclassOf(OpView), { operationName: name });
    const fields = record.attributes.map((one) =>
      attributeCodec(context, one, syntaxOfAttribute(subject.scope, one)),
    );
    addAccessors(View, [...accessorsOfOp(record, fields), ...methodsIn("op", hooks)]);
    context.opViews.defined.set(name, View);
    return subject;
  }

  /** An op may use another dialect's types, so all of those come first. */
  define(dialects: readonly OwnDialect[], surroundings: Surroundings): void {
    // What was not understood before may be now.
    this.scopes = new Map();
    for (const { kinds } of dialects) {
      for (const { record } of kinds.values()) this.expressions.classes.addKind(record);
    }
    const gather = (define: (dialect: OwnDialect) => Subject[]) => {
      for (const dialect of dialects)
        dialect.missing.push(...define(dialect).flatMap(({ missing }) => missing));
    };
    for (const dialect of dialects) dialect.missing = [];
    gather((dialect) => [this.defineDialect(dialect)]);
    gather((dialect) =>
      [...dialect.kinds.values()].map((kind) => this.defineKind(dialect, kind, surroundings)),
    );
    gather((dialect) =>
      [...dialect.ops.values()].map((op) => this.defineOp(dialect, op, surroundings)),
    );
    for (const { name } of dialects) this.context.core.labDialectAttachModels(name);
  }
}
