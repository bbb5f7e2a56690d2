// The one note that says what a dialect declares in C++ and has no hook for.

import {
  type Diagnostic,
  errorAt,
  noteAt,
  nowhere,
  type Place,
} from "../../diagnostics/diagnostic.ts";
import type { Missing } from "./subject.ts";

const adders = {
  op: "addOpHooks",
  type: "addTypeHooks",
  attr: "addAttrHooks",
  dialect: "addDialectHooks",
};

function remedyFor({ owner, hook }: Missing): string {
  if (!hook) return "no hook stands for this";
  const [group, ...rest] = hook.split(".");
  const name = rest.length > 0 ? `${group}[${JSON.stringify(rest.join("."))}]` : hook;
  return `${hook === "parse" ? "parse and print" : name}, with ${adders[owner]}`;
}

export function noteOnMissing(dialect: string, place: Place, all: readonly Missing[]): Diagnostic {
  const groups = new Map<string, Missing[]>();
  for (const one of all) {
    const key = `${one.owner} ${one.hook} ${one.what}`;
    groups.set(key, [...(groups.get(key) ?? []), one]);
  }
  const notes = [...groups.values()].map((group) => {
    const [first] = group as [Missing];
    const names = group.map(({ declaredBy }) => declaredBy).join(", ");
    return noteAt(nowhere, `${first.what} (${remedyFor(first)}): ${names}`);
  });
  const message = `dialect '${dialect}' declares C++ that has no hook, and so is not in force`;
  const coded = { code: "hooks-missing", data: { dialect } } as const;
  return { ...errorAt(coded, place, message), severity: "note", notes };
}
