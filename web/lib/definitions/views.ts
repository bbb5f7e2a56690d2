// Classes for what the user's dialects define, with an accessor for each part that has a name.

import { camelCase } from "../building/camel-case.ts";
import { groupAccessor, missing, type Part } from "../building/op-definition.ts";
import type { OpView } from "../building/op-view.ts";
import type { Operation } from "../ir/operation.ts";
import type { OpRecord } from "../tablegen/records.ts";
import type { FieldCodec } from "./hooks/directives.ts";

export type Accessors = [name: string, descriptor: PropertyDescriptor][];

type Role = "operands" | "results" | "regions" | "successors";

/** As for bundled ops, a name that the base class has gets an underscore. */
export function addAccessors(View: { prototype: object }, accessors: Accessors): void {
  const base = Object.getPrototypeOf(View.prototype);
  const added = new Set<string>();
  for (const spell of [(name: string) => name, camelCase]) {
    for (const [written, descriptor] of accessors) {
      const name = spell(written);
      const key = name in base || name === "context" || name === "id" ? `${name}_` : name;
      if (!added.has(key))
        Object.defineProperty(View.prototype, key, { ...descriptor, configurable: true });
      added.add(key);
    }
  }
}

export function blankSubclassOf<Base extends new (...args: never[]) => object>(Base: Base): Base {
  const View = class extends (Base as new () => object) {};
  // Messages name an object by its class.
  return Object.defineProperty(View, "name", { value: Base.name }) as unknown as Base;
}

export function subclassOf<Base extends new (...args: never[]) => object>(
  Base: Base,
  accessors: Accessors,
): Base {
  if (accessors.length === 0) return Base;
  const View = blankSubclassOf(Base);
  addAccessors(View, accessors);
  return View;
}

function accessorOfGroup(record: OpRecord, role: Role, index: number) {
  const parts = record[role];
  const part = parts[index] as Part;
  return groupAccessor(role, part, index, (op, total) => {
    if (role === "regions" || role === "successors") {
      return parts.map(({ count }, at) => (count === "one" ? 1 : Math.max(0, total - at)));
    }
    const sizes = op.core.labIRDLGetGroupSizes(op, role === "results");
    return sizes.length > 0 ? sizes : missing(op, part);
  });
}

export function readGroup(op: Operation, record: OpRecord, role: Role, index: number): unknown {
  return accessorOfGroup(record, role, index).get?.call(op);
}

/** `fields` are those of its attributes. */
export function accessorsOfOp(record: OpRecord, fields: readonly FieldCodec[]): Accessors {
  const groups = (["operands", "results", "regions", "successors"] as const).flatMap((role) =>
    record[role].map(({ name }, at): Accessors[0] => [name, accessorOfGroup(record, role, at)]),
  );
  const attributes = record.attributes.map(
    ({ name, isOptional, defaultValue, isProperty }, at): Accessors[0] => {
      const isRequired = !isOptional && !defaultValue && !isProperty;
      const accessor: PropertyDescriptor & ThisType<OpView> = {
        get() {
          const attribute = this.attributes.get(name);
          return attribute ?? (isRequired ? missing(this, { name, count: "one" }) : undefined);
        },
        set(value: unknown) {
          const attribute = value === undefined ? null : (fields[at]?.store(value) ?? null);
          this.core.labSetAttribute(this, name, attribute);
        },
      };
      return [name, accessor];
    },
  );
  return [...groups, ...attributes].filter(([name]) => name !== "");
}

export function accessorsOfKind(fields: readonly FieldCodec[]): Accessors {
  return fields.map(({ name, load }, index) => {
    function get(this: { parameters: Parameters<typeof load>[0][] }) {
      return load(this.parameters[index] as Parameters<typeof load>[0]);
    }
    return [name, { get }];
  });
}

/** The methods of interfaces, which a hook gives with the op, type or attribute as its first argument. */
export function methodsOf(
  hooks: Readonly<Record<string, unknown>>,
  names: readonly string[],
): Accessors {
  return names.map((name) => {
    function value(this: object, ...args: unknown[]) {
      return Reflect.apply(hooks[name] as () => unknown, hooks, [this, ...args]);
    }
    return [name, { value, writable: true }];
  });
}
