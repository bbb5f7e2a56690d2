// Gives hooks to what they name in a dialect, or says why they fit nothing.

import { camelCase } from "../../building/camel-case.ts";
import { refusal } from "../../diagnostics/errors.ts";
import type { Context } from "../../ir/context.ts";
import { hasTrait, type TraitRecord } from "../../tablegen/records.ts";
import { hookNames } from "../hooks/checks.ts";
import type { DialectHooks, OpHooks } from "../hooks/types.ts";
import type { IRDLKind, IRDLOp } from "../irdl-views.ts";
import { elementsIn } from "./formats.ts";
import { findMistakeIn } from "./op-checks.ts";
import { noRecords, type OwnDialect, type OwnKind, type OwnOp } from "./own-dialect.ts";
import { type HookOwner, type Hooks, invalidODS } from "./subject.ts";
import { amend, recordOfIRDLOp, recordOfKind } from "./synthesis.ts";

/** @internal */
export interface GivenHooks {
  owner: HookOwner;
  name: string;
  hooks: Hooks;
}

const refuse = (message: string) => refusal("invalid-hook", message);

function findIRDL({ irdl }: Context, kind: string, name: string) {
  return irdl.views.definitions.find((one) => one.kind === kind && one.name === name);
}

function findOp(context: Context, dialect: OwnDialect, name: string): OwnOp {
  const known = dialect.ops.get(name);
  if (known) return known;
  const defined = findIRDL(context, "irdl.operation", name) as IRDLOp | undefined;
  if (!defined) throw refuse(`there are hooks for '${name}', but its dialect has no such op`);
  const record = recordOfIRDLOp(defined);
  return { declared: record, record, file: undefined, records: noRecords, hooks: {} };
}

function findKind(
  context: Context,
  dialect: OwnDialect,
  { owner, name, hooks }: GivenHooks,
): OwnKind {
  const isType = owner === "type";
  const known = dialect.kinds.get(`${isType ? "!" : "#"}${name}`);
  if (known) return known;
  const defined = findIRDL(context, isType ? "irdl.type" : "irdl.attribute", name) as
    | IRDLKind
    | undefined;
  const blank = { records: noRecords, hooks: {} };
  if (defined)
    return {
      ...blank,
      origin: "irdl",
      record: recordOfKind(isType, name, name, defined.parameters),
    };
  if (!dialect.record || !hooks.parse) {
    const remedy = dialect.record ? "; with parse and print, hooks define one" : "";
    throw refuse(
      `there are hooks for '${name}', but its dialect has no such ${isType ? "type" : "attribute"}${remedy}`,
    );
  }
  const usual = camelCase(`a_${name.slice(dialect.name.length)}_${owner}`).slice(1);
  const cppClass = String(hooks.cppClass ?? usual);
  const cppType = cppClass.includes("::")
    ? cppClass
    : `${dialect.record.cppNamespace}::${cppClass}`;
  return { ...blank, origin: "hooks", record: recordOfKind(isType, name, cppType) };
}

function checkNames({ owner, name, hooks }: GivenHooks, traits: readonly TraitRecord[]): void {
  const methods = traits.flatMap(({ methods = [] }) => methods.map((one) => one.name));
  const stray = Object.keys(hooks).find((key) => ![...hookNames[owner], ...methods].includes(key));
  if (stray === undefined) return;
  throw refuse(
    `'${stray}' is no hook, and no method of an interface that '${name}' declares; ` +
      `the hooks are ${hookNames[owner].join(", ")}`,
  );
}

/** A second hook of one name would have to be ignored, or to undo the first. */
function merged<T extends object>(name: string, known: T, added: T): T {
  const all = { ...known } as Record<string, unknown>;
  for (const [key, hook] of Object.entries(added)) {
    const earlier = all[key];
    if (earlier === undefined || earlier === hook) all[key] = hook;
    else if (key === "traits" || key === "canonicalize") all[key] = [earlier, hook].flat();
    else if (key === "custom" || key === "functions")
      all[key] = merged(name, earlier as object, hook);
    else
      throw refusal(
        { code: "already-registered", data: { name } },
        `'${name}' already has the hook ${key}`,
      );
  }
  return all as T;
}

function checkDirectives(dialect: OwnDialect, { custom = {} }: DialectHooks): void {
  const formats = [
    ...[...dialect.ops.values()].map(({ record }) => record.format?.root),
    ...[...dialect.kinds.values()].map(({ record }) => record.format),
  ];
  const used = formats.flatMap((root) => (root ? elementsIn(root) : []));
  for (const name of Object.keys(custom)) {
    if (used.some(({ kind, text }) => kind === "custom" && text === name)) continue;
    throw refuse(
      `there are hooks for custom<${name}>, but no format of '${dialect.name}' has that`,
    );
  }
}

function amendOps(context: Context, ops: OwnOp[]): void {
  for (const file of new Set(ops.map((op) => op.file))) {
    const group = ops.filter((op) => op.file === file);
    const all = group.map(({ declared, hooks }) => ({ op: declared, hooks: hooks as OpHooks }));
    const amended = amend(context, file, all);
    for (const [index, record] of amended.ops.entries()) {
      const op = group[index] as OwnOp;
      const resizes = ["Operand", "Result"].some(
        (noun) =>
          hasTrait(record, `AttrSized${noun}Segments`) !==
          hasTrait(op.declared, `AttrSized${noun}Segments`),
      );
      const mistake = file && resizes ? "a hook cannot add segment sizes" : findMistakeIn(record);
      if (mistake) throw invalidODS(context, record.at, mistake);
      Object.assign(op, { record, records: amended.records });
    }
  }
}

/** Changes nothing unless all of them fit. */
export function placeHooks(
  context: Context,
  dialect: OwnDialect,
  given: readonly GivenHooks[],
): void {
  const ops = new Map<string, OwnOp>();
  const kinds = new Map<string, OwnKind>();
  const amended = new Set<string>();
  let ofDialect = dialect.hooks;
  for (const one of given) {
    const { owner, name, hooks } = one;
    if (owner === "dialect") ofDialect = merged(name, ofDialect, hooks);
    else if (owner === "op") {
      const op = ops.get(name) ?? findOp(context, dialect, name);
      ops.set(name, { ...op, hooks: merged(name, op.hooks, hooks) });
      if (hooks.traits || hooks.assemblyFormat !== undefined) amended.add(name);
    } else {
      const key = `${owner === "type" ? "!" : "#"}${name}`;
      const kind = kinds.get(key) ?? findKind(context, dialect, one);
      checkNames(one, kind.record.traits);
      kinds.set(key, { ...kind, hooks: merged(name, kind.hooks, hooks) });
    }
  }
  amendOps(
    context,
    [...amended].map((name) => ops.get(name) as OwnOp),
  );
  for (const [name, { hooks, record }] of ops)
    checkNames({ owner: "op", name, hooks }, record.traits);
  const after = {
    name: dialect.name,
    ops: new Map([...dialect.ops, ...ops]),
    kinds: dialect.kinds,
  };
  checkDirectives(after as OwnDialect, ofDialect);

  for (const [name, op] of ops) dialect.ops.set(name, op);
  for (const [name, kind] of kinds) dialect.kinds.set(name, kind);
  dialect.hooks = ofDialect;
}
