// What is known of one dialect of the user's: its records, from any number of files, and its hooks.

import type { FileScope } from "../../expressions/expressions.ts";
import type { Context } from "../../ir/context.ts";
import type { TableGenFile } from "../../tablegen/reader.ts";
import {
  type DialectRecord,
  type Documented,
  type KindRecord,
  type OpRecord,
  type Records,
  writtenName,
} from "../../tablegen/records.ts";
import type { DialectHooks } from "../hooks/types.ts";
import type { KindSetting } from "./kinds.ts";
import { findMistakeIn } from "./op-checks.ts";
import { type Hooks, invalidODS, type Missing } from "./subject.ts";

export const noRecords: Records = {
  dialects: [],
  enums: [],
  kinds: [],
  opaqueTypes: [],
  ops: [],
  bundledOps: [],
  rules: [],
  predicates: [],
};

export interface OwnOp {
  /** As its file or IRDL has it. */
  declared: OpRecord;
  file: TableGenFile | undefined;
  /** With the traits and the format of its hooks. */
  record: OpRecord;
  records: Records;
  hooks: Hooks;
}

export interface OwnKind {
  record: KindRecord;
  records: Records;
  origin: KindSetting["origin"];
  hooks: Hooks;
}

export interface OpaqueType extends Documented {
  records: Records;
  predicate: number | null;
}

export class OwnDialect {
  readonly ops = new Map<string, OwnOp>();
  /** By the name with its sigil. */
  readonly kinds = new Map<string, OwnKind>();
  readonly opaqueTypes = new Map<string, OpaqueType>();
  readonly files: TableGenFile[] = [];
  hooks: DialectHooks = {};
  missing: Missing[] = [];
  /** Whether the note on what is missing has been given. */
  isNoted = false;
  /** The address of its canonicalization patterns while passes run, and else 0. */
  frozenCanonicalizations = 0;

  constructor(
    readonly name: string,
    /** Undefined for one from IRDL. */
    readonly record: DialectRecord | undefined,
  ) {}

  /** Files of one dialect include one another, so the same record may come again. */
  check(context: Context, { records }: TableGenFile): void {
    const seen = new Map<string, string>();
    for (const [name, { declared }] of this.ops) seen.set(name, declared.record);
    for (const [name, { record }] of this.kinds) seen.set(name, record.record);
    const claim = (name: string, { record, at }: Documented) => {
      const other = seen.get(name) ?? record;
      if (other !== record)
        throw invalidODS(context, at, `'${name}' is already defined, by ${other}`);
      seen.set(name, record);
    };
    for (const op of records.ops.filter(({ dialect }) => dialect === this.name)) {
      const mistake = findMistakeIn(op);
      if (mistake) throw invalidODS(context, op.at, mistake);
      claim(op.name, op);
    }
    for (const kind of records.kinds.filter(({ dialect }) => dialect === this.name)) {
      // The parser finds a kind by its mnemonic, whatever its `typeName` says.
      kind.mnemonic ||= kind.name.slice(kind.name.indexOf(".") + 1);
      kind.name = `${this.name}.${kind.mnemonic}`;
      claim(writtenName(kind), kind);
    }
  }

  add(file: TableGenFile): void {
    const { records } = file;
    const isOwn = ({ dialect }: { dialect: string }) => dialect === this.name;
    this.files.push(file);
    for (const record of records.ops.filter(isOwn)) {
      if (this.ops.has(record.name)) continue;
      this.ops.set(record.name, { declared: record, file, record, records, hooks: {} });
    }
    for (const record of records.kinds.filter(isOwn)) {
      if (this.kinds.has(writtenName(record))) continue;
      this.kinds.set(writtenName(record), { record, records, origin: "ods", hooks: {} });
    }
    for (const type of records.opaqueTypes.filter(isOwn)) {
      this.opaqueTypes.set(type.record, { ...type, records });
    }
  }

  /** The names of the types whose class no hook defines. */
  findUnknownTypes(scopeOf: (records: Records) => FileScope): string[] {
    const isUnknown = ({ records, record, predicate }: OpaqueType) =>
      scopeOf(records).conditionOf({ record, summary: "", predicate }).includes("labHook(");
    return [...this.opaqueTypes.values()].filter(isUnknown).map(({ record }) => record);
  }
}
