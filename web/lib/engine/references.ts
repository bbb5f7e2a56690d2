import { describeValue } from "../diagnostics/errors.ts";
import type { Core } from "./core.generated.ts";

/** The first four can be freed, and are held by handle. The rest live as long as their context. */
export enum Kind {
  Operation,
  Region,
  Block,
  Value,
  Type,
  Attribute,
  Location,
  AffineExpr,
  AffineMap,
  IntegerSet,
}

/** The class of each kind, and that of a context. The layer that defines them lists them here. */
// biome-ignore lint/suspicious/noEmptyInterface: ir/context.ts merges into it
export interface Referents {}

type Context = Referents["context"];

/** Proves that an id came from the core, and not from a user's `new IntegerType(ctx, 32)`. */
export const fromCore: unique symbol = Symbol("fromCore");

export type ReferenceClass<T> = new (proof: typeof fromCore, context: Context, id: number) => T;

/** A class, which may be abstract, whose objects are `T`s. */
export type ClassOf<T> = abstract new (...args: never[]) => T;

/** @internal Upstream casts without checking, so an argument's class is checked before the call. */
export function expectInstance<T>(value: unknown, expected: ClassOf<T>, what: string): T {
  if (value instanceof expected) return value;
  const isShort = value instanceof Reference && !(value instanceof Handle);
  const found = isShort
    ? `${describeValue(value)}, ${String(value).slice(0, 80)}`
    : describeValue(value);
  throw new TypeError(`${what} must be of the class ${expected.name}, not ${found}`);
}

/** As in wasm/core/boundary/handles.c. */
export function slotOf(handle: number): number {
  return handle & 0x7fffff;
}

/** Something that lives in the engine of one context. */
export abstract class Reference {
  // As real fields these would be defined before they are set, which is slow for so many subclasses.
  declare readonly context: Context;
  /** @internal */
  declare readonly id: number;
  /** @internal */
  abstract get referenceKind(): Kind;

  constructor(proof: typeof fromCore, context: Context, id: number) {
    if (proof !== fromCore) {
      const name = new.target.name;
      throw new TypeError(`a ${name} is not made with 'new'; use a static method, or a Builder`);
    }
    this.context = context;
    this.id = id;
  }

  /** @internal */
  get core(): Core {
    return this.context.core;
  }

  /** Whether both stand for the same thing in the same context. */
  equals(other: unknown): boolean {
    return (
      other instanceof Reference &&
      other.id === this.id &&
      other.referenceKind === this.referenceKind &&
      other.context === this.context
    );
  }

  abstract toString(): string;

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    try {
      return `${this.constructor.name}(${this.toString()})`;
    } catch {
      return `${this.constructor.name}(erased)`;
    }
  }
}

/** Part of the IR, which can be erased while JavaScript still holds it. */
export abstract class Handle extends Reference {
  /** False once it has been erased, or its module or context disposed of. Any other use then throws. */
  get isValid(): boolean {
    return !this.context.isDisposed && this.core.labHandleIsLive(this.id);
  }
}
