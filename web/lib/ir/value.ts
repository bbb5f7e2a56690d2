import { describeValue } from "../diagnostics/errors.ts";
import { Handle, Kind } from "../engine/references.ts";
import type { Block } from "./block.ts";
import type { Location } from "./location.ts";
import type { Operation } from "./operation.ts";
import { asType, type Type, type TypeLike } from "./type.ts";

/** What does as an operand: a value, an object whose `value` is one, or an op with one result. */
export type ValueLike = Value | { readonly value: Value } | Operation;

export interface Use {
  owner: Operation;
  operandNumber: number;
}

/** An SSA value: an `OpResult` or a `BlockArgument`. */
export abstract class Value extends Handle {
  /** @internal */
  get referenceKind(): Kind {
    return Kind.Value;
  }

  abstract get owner(): Operation | Block;

  get type(): Type {
    return this.core.mlirValueGetType(this);
  }

  get location(): Location {
    return this.core.mlirValueGetLocation(this);
  }

  /** The op whose result this is; null for a block argument. */
  get definingOp(): Operation | null {
    return this.core.labValueGetDefiningOperation(this);
  }

  /** In MLIR's order: the newest use first. */
  get uses(): readonly Use[] {
    const numbers = this.core.labValueGetUseNumbers(this);
    const owners = this.core.labValueGetUseOwners(this);
    return owners.map((owner, index) => ({ owner, operandNumber: numbers[index] as number }));
  }

  /** The ops that use this value, each once. */
  get users(): readonly Operation[] {
    return [...new Set(this.core.labValueGetUseOwners(this))];
  }

  /** The name under which the value is printed now, such as "%0". Finding it numbers the module. */
  getName(): string {
    return this.core.labValueGetName(this);
  }

  /** Whether `op` may use this value, or defines it. */
  dominates(op: Operation): boolean {
    return this.core.labValueDominates(this, op, false);
  }

  /** Whether dominance lets `op` use this value. Isolation from above is not looked at. */
  properlyDominates(op: Operation): boolean {
    return this.core.labValueDominates(this, op, true);
  }

  setType(type: TypeLike): void {
    this.core.labSetValueType(this, asType(this.context, type));
  }

  replaceAllUsesWith(other: ValueLike): void {
    this.core.labReplaceUses(this, asValue(other), null);
  }

  replaceAllUsesExcept(other: ValueLike, except: Operation): void {
    this.core.labReplaceUses(this, asValue(other), except);
  }

  toString(): string {
    return `${this.getName()} : ${this.type}`;
  }
}

export class OpResult extends Value {
  get owner(): Operation {
    return this.definingOp as Operation;
  }

  get resultNumber(): number {
    return this.core.labValueGetIndex(this);
  }
}

export class BlockArgument extends Value {
  get owner(): Block {
    return this.core.labValueGetArgumentOwner(this) as Block;
  }

  get argNumber(): number {
    return this.core.labValueGetIndex(this);
  }
}

/** @internal */
export function isOperation(thing: unknown): thing is Operation {
  return thing instanceof Handle && thing.referenceKind === Kind.Operation;
}

/** @internal */
export function asValue(like: ValueLike): Value {
  if (like instanceof Value) return like;
  if (isOperation(like)) return like.result;
  if (like?.value instanceof Value) return like.value;
  throw new TypeError(`expected a Value, not ${describeValue(like)}`);
}

/** @internal An op stands for all its results, and one value for a list of one. */
export function asValues(like: ValueLike | readonly ValueLike[]): readonly Value[] {
  if (isOperation(like)) return like.results;
  return Array.isArray(like) ? Array.from(like, asValue) : [asValue(like as ValueLike)];
}
