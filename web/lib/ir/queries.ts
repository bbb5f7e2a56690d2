// Upstream's questions about constants and effects. An op that does not verify counts as no
// constant, and as having any effect.

import { expectInstance } from "../engine/references.ts";
import type { Attribute } from "./attribute.ts";
import { Operation } from "./operation.ts";
import { asValue, type ValueLike } from "./value.ts";

const coreFor = (op: Operation) => expectInstance(op, Operation, "the op").core;

/** As `m_Constant`: the attribute of a constant op, or of a value that one defines; or null. */
export function matchConstant(subject: ValueLike): Attribute | null {
  const op = subject instanceof Operation ? subject : asValue(subject).definingOp;
  return op ? op.core.labOperationMatchConstant(op) : null;
}

/** Whether the op is known neither to read, write, allocate nor free. */
export function isMemoryEffectFree(op: Operation): boolean {
  return coreFor(op).labOperationIsMemoryEffectFree(op);
}

/** Whether the op may run where it would not have: it ends, and has no undefined behaviour. */
export function isSpeculatable(op: Operation): boolean {
  return coreFor(op).labOperationIsSpeculatable(op);
}

export function isPure(op: Operation): boolean {
  return isSpeculatable(op) && isMemoryEffectFree(op);
}

/** Whether the op could be erased if its results were unused. */
export function wouldOpBeTriviallyDead(op: Operation): boolean {
  return coreFor(op).labOperationIsTriviallyDead(op, true);
}

export function isOpTriviallyDead(op: Operation): boolean {
  return coreFor(op).labOperationIsTriviallyDead(op, false);
}
