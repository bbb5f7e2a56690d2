// The C++ names that a `.td` file gives its enums, types, attributes and interfaces.

import type { EnumRecord, KindRecord, Records } from "../tablegen/records.ts";

export type CppClass =
  | { kind: "kind"; record: KindRecord }
  | { kind: "enum"; record: EnumRecord }
  /** The integer attribute of an enum. Its predicate is in `records`. */
  | { kind: "enum-attribute"; record: EnumRecord; records: Records }
  | { kind: "interface"; members: KindRecord[] };

const bare = (name: string) => name.replace(/^::|\s/g, "");

/** Finds the entry that C++ would, for a name that may lack some of its namespaces. */
export function findByCppName<T>(entries: Iterable<[string, T]>, name: string): T | undefined {
  const wanted = bare(name);
  let shortened: T | undefined;
  for (const [full, entry] of entries) {
    if (bare(full) === wanted) return entry;
    // A dialect's namespace may be given relative to `mlir`.
    if (`::${full}`.endsWith(`::${wanted}`) || wanted === `mlir::${bare(full)}`)
      shortened ??= entry;
  }
  return shortened;
}

export class CppClasses {
  private readonly own = new Map<string, CppClass>();

  /** `outer` has what the context knows from other files. */
  constructor(private readonly outer?: CppClasses) {}

  addKind(record: KindRecord): void {
    this.own.set(record.cppType, { kind: "kind", record });
    for (const { methods, cppNamespace, name } of record.traits) {
      if (!methods || cppNamespace === "::mlir") continue;
      const known = this.own.get(`${cppNamespace}::${name}`);
      const members = known?.kind === "interface" ? known.members : [];
      this.own.set(`${cppNamespace}::${name}`, {
        kind: "interface",
        members: [...members.filter((one) => one.name !== record.name), record],
      });
    }
  }

  add(records: Records): void {
    for (const record of records.enums) {
      this.own.set(record.cppType, { kind: "enum", record });
      if (record.attributeClass) {
        this.own.set(record.attributeClass, { kind: "enum-attribute", record, records });
      }
    }
    for (const record of records.kinds) if (record.dialect !== "builtin") this.addKind(record);
  }

  find(name: string): CppClass | undefined {
    const own = findByCppName(this.own, name);
    // Other files may have more of an interface's members.
    return own && own.kind !== "interface" ? own : (this.outer?.find(name) ?? own);
  }

  /** The value of a name such as `Rounding::Down`. */
  findEnumCase(name: string): string | undefined {
    const [, owner = "", symbol] = /^(.*)::_?(\w+)$/.exec(name) ?? [];
    const found = this.find(owner);
    return found?.kind === "enum"
      ? found.record.cases.find((one) => one.symbol.replace(/^_/, "") === symbol)?.value
      : undefined;
  }
}

export function integerTypeOf({ underlyingType }: EnumRecord): string {
  return `i${/\d+/.exec(underlyingType)?.[0] ?? 32}`;
}
