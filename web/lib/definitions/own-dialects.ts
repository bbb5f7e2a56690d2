// The dialects that one context has from ODS, and those from IRDL that have hooks.

import type { Coded } from "../diagnostics/codes.ts";
import { errorAt, nowhere, type Place } from "../diagnostics/diagnostic.ts";
import { MLIRError, refusal } from "../diagnostics/errors.ts";
import type { Context } from "../ir/context.ts";
import type { Operation } from "../ir/operation.ts";
import type { TableGenFile } from "../tablegen/reader.ts";
import type { DialectRecord } from "../tablegen/records.ts";
import { describeHook, functionOf } from "./hooks/adapters.ts";
import type { DialectHooks } from "./hooks/types.ts";
import { Definer } from "./ods/definer.ts";
import { type GivenHooks, placeHooks } from "./ods/hook-placing.ts";
import { noteOnMissing } from "./ods/missing-hooks.ts";
import { OwnDialect, type OwnOp } from "./ods/own-dialect.ts";
import { invalidODS } from "./ods/subject.ts";
import { shortName } from "./ods/traits.ts";

const dialectOf = (name: string) => name.split(".")[0] as string;

export class OwnDialects {
  readonly all = new Map<string, OwnDialect>();
  readonly definer: Definer;
  /** From the name of a record or of a class, to that of the class. */
  private readonly interfaces = new Map<string, string>();
  private readonly taken = new Set<GivenHooks>();
  /** Hooks whose dialect has yet to come. */
  private waiting: GivenHooks[] = [];
  private readonly files = new Set<TableGenFile>();

  constructor(private readonly context: Context) {
    this.definer = new Definer(context);
  }

  private warn(coded: Coded, place: Place, message: string): void {
    const { engine } = this.context;
    const warning = { ...errorAt(coded, place, message), severity: "warning" as const };
    engine.client.onDiagnostic(engine.sources.withSourceLine(warning));
  }

  private isFromIRDL(dialect: string): boolean {
    return this.context.irdl.views.definitions.some(({ name }) => dialectOf(name) === dialect);
  }

  private isBundled(name: string): boolean {
    return (
      !this.all.has(name) && !this.isFromIRDL(name) && this.context.dialectNames.includes(name)
    );
  }

  private dialectFor(record: DialectRecord): OwnDialect {
    const known = this.all.get(record.name);
    if (known?.record) return known;
    if (!/^[a-z_][\w$]*$/i.test(record.name)) {
      throw invalidODS(this.context, record.at, `'${record.name}' cannot be the name of a dialect`);
    }
    this.context.core.labDialectCheckIsNew(record.name, ...record.at);
    return new OwnDialect(record.name, record);
  }

  /** Only a file of rules may define no dialect. */
  private checkDefinesDialect({ name, records }: TableGenFile): void {
    const { core, engine } = this.context;
    const isOwn = ({ at }: { at: [string, number, number] }) => at[0] === name;
    const op = records.bundledOps.find(([, , at]) => isOwn({ at }));
    const taken = records.dialects.find(
      (one) => (isOwn(one) || one.name === op?.[0]) && this.isBundled(one.name),
    );
    if (taken) core.labDialectCheckIsNew(taken.name, ...(isOwn(taken) || !op ? taken.at : op[2]));
    if (records.dialects.some((one) => !this.isBundled(one.name))) return;
    const message =
      "this file defines no dialect, and includes none of yours: it has no 'def ... : Dialect'";
    const start = errorAt("no-dialect-defined", { file: name, line: 1, column: 1 }, message);
    throw new MLIRError([engine.sources.withSourceLine(start)]);
  }

  /** Adds what is new in the file. If that fails, nothing of it is added. */
  load(file: TableGenFile, { mustDefine }: { mustDefine: boolean }): void {
    const { context } = this;
    if (this.files.has(file)) return;
    context.core.labContextCheckMayChange("load a dialect");
    if (mustDefine) this.checkDefinesDialect(file);
    const records = file.records.dialects.filter(({ name }) => !this.isBundled(name));
    const dialects = [...new Map(records.map((one) => [one.name, this.dialectFor(one)])).values()];
    for (const dialect of dialects) dialect.check(context, file);

    this.files.add(file);
    for (const warning of file.warnings) context.engine.client.onDiagnostic(warning);
    for (const text of [file.text, ...file.included.values()]) {
      for (const [, record = "", name = ""] of text.matchAll(
        /\bdef\s+(\w+)\s*:\s*\w*Interface<\s*"(\w+)"/g,
      )) {
        this.interfaces.set(record, name).set(name, name);
      }
    }
    const sizeOf = ({ ops, kinds, opaqueTypes }: OwnDialect) =>
      ops.size + kinds.size + opaqueTypes.size;
    let isNew = false;
    for (const dialect of dialects) {
      const before = this.all.has(dialect.name) ? sizeOf(dialect) : -1;
      this.all.set(dialect.name, dialect);
      dialect.add(file);
      isNew ||= sizeOf(dialect) > before;
    }
    this.definer.expressions.classes.add(file.records);
    if (isNew) this.define();
  }

  /** Those that this context has been given before are ignored. */
  addHooks(all: readonly GivenHooks[]): void {
    const fresh = all.filter((one) => !this.taken.has(one));
    const foreign = fresh.find(({ name }) => this.isBundled(dialectOf(name)));
    if (foreign) {
      throw refusal(
        "invalid-hook",
        `'${foreign.name}' is MLIR's own, and hooks are for your dialects; addOpInterface gives any op a model`,
      );
    }
    for (const one of fresh) this.taken.add(one);
    this.waiting.push(...fresh);
  }

  private fillFunctions({ name, hooks }: GivenHooks): string[] {
    const { functions = {} } = hooks as DialectHooks;
    for (const [key, compute] of Object.entries(functions)) {
      const { callback } = describeHook(this.context, name, functionOf(this.context, compute));
      this.definer.expressions.fill(key, callback);
    }
    return Object.keys(functions);
  }

  private define(): void {
    const dialects = [...this.all.values()];
    const ops = new Map(
      dialects.flatMap(({ ops }) => [...ops].map(([name, { record }]) => [name, record] as const)),
    );
    this.definer.define(dialects, { ops, ownInterfaces: new Set(this.interfaces.values()) });
  }

  /** Puts in force the hooks whose dialects are there. `hasNewModels` if a registry gave any. */
  settle(hasNewModels = false): void {
    const { context } = this;
    const isThere = ({ name }: GivenHooks) =>
      this.all.has(dialectOf(name)) || this.isFromIRDL(dialectOf(name));
    const ready = this.waiting.filter(isThere);
    this.waiting = this.waiting.filter((one) => !ready.includes(one));
    if (ready.length === 0 && !(hasNewModels && this.all.size > 0)) return;
    for (const name of new Set(ready.map((one) => dialectOf(one.name)))) {
      const dialect = this.all.get(name) ?? new OwnDialect(name, undefined);
      context.loadDialect(name);
      placeHooks(
        context,
        dialect,
        ready.filter((one) => dialectOf(one.name) === name),
      );
      this.all.set(name, dialect);
    }
    for (const { owner, name, hooks } of ready) {
      if (owner === "op") context.registrations.addModelsIn(name, hooks);
    }
    const functions = ready.flatMap((one) =>
      one.owner === "dialect" ? this.fillFunctions(one) : [],
    );
    this.define();
    const { gaps } = this.definer.expressions;
    for (const name of functions.filter((one) => gaps.get(one)?.calls.length === 0)) {
      this.warn(
        "hook-unused",
        nowhere,
        `the function "${name}" stands for no C++ of the dialect's`,
      );
    }
  }

  /** By now a program has given the hooks that it has. */
  beforeParsing(): void {
    const { engine } = this.context;
    if (engine.trampoline.isActive) return;
    this.settle();
    for (const name of new Set(this.waiting.map((one) => dialectOf(one.name)))) {
      this.warn(
        "hook-unused",
        nowhere,
        `there are hooks for dialect '${name}', which is not loaded`,
      );
    }
    for (const dialect of this.all.values()) {
      if (dialect.isNoted || dialect.missing.length === 0) continue;
      dialect.isNoted = true;
      const place = engine.sources.place(dialect.record?.at ?? null);
      engine.client.onDiagnostic(
        engine.sources.withSourceLine(noteOnMissing(dialect.name, place, dialect.missing)),
      );
    }
  }

  /** Undefined for a name that the core can answer for. */
  hasTrait(op: Operation, name: string): boolean | undefined {
    const wanted = this.interfaces.get(name) ?? name;
    const declares = ({ record }: OwnOp) =>
      record.traits.some(
        (one) => one.record === wanted || shortName(one).replace(/<.*/s, "") === wanted,
      );
    const own = this.all.get(dialectOf(op.name))?.ops.get(op.name);
    if (own && declares(own)) return true;
    if (this.interfaces.has(name)) return false;
    if (![...this.all.values()].some(({ ops }) => [...ops.values()].some(declares)))
      return undefined;
    try {
      return op.core.labOperationHasTrait(op, name);
    } catch (error) {
      if (error instanceof MLIRError && error.diagnostics[0]?.code === "unknown-trait")
        return false;
      throw error;
    }
  }
}
