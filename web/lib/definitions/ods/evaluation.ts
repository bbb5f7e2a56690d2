// Describes the hooks that give ops and types their meaning when a program runs.

import { expectArray, expectInteger, expectType } from "../../diagnostics/errors.ts";
import { wrongResult } from "../../engine/trampoline.ts";
import type { Operation } from "../../ir/operation.ts";
import { Type } from "../../ir/type.ts";
import type { Adapter, AnyHook } from "../hooks/adapters.ts";
import type { Lease } from "../hooks/lease.ts";
import type { Evaluation, RuntimeValue } from "../hooks/types.ts";

/** JSON has no big integers, and no floats that are not finite; those come as strings. */
function fromJson(value: unknown): RuntimeValue {
  if (Array.isArray(value)) return value.map(fromJson);
  if (typeof value !== "string") return value as RuntimeValue;
  return /\d/.test(value) ? BigInt(value) : Number(value);
}

/** Returns undefined for what is no number, boolean, null or array of these. */
export function literalOf(value: unknown): string | undefined {
  if (value === null) return "undef";
  if (typeof value === "bigint" || typeof value === "boolean") return String(value);
  if (typeof value === "number") {
    if (Object.is(value, -0)) return "-0";
    return String(Number.isInteger(value) ? BigInt(value) : value);
  }
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return undefined;
  const parts = Array.from(value as ArrayLike<unknown>, literalOf);
  return parts.includes(undefined) ? undefined : `[${parts.join(",")}]`;
}

const valueKinds = "a bigint, a number, a boolean, or nested arrays of these";

function handOver(lease: Lease, values: readonly unknown[]): void {
  const literals = values.map((value) => {
    const literal = literalOf(value);
    if (literal === undefined) throw wrongResult(value, valueKinds);
    return literal;
  });
  for (const literal of literals) lease.core.labEvaluationHandOver(literal);
}

/** Unwinds a hook whose program has ended. */
class ProgramEnded extends Error {}

function evaluationOf(op: Operation, lease: Lease, onEnd: () => void): Evaluation {
  const end = (): never => {
    onEnd();
    throw new ProgramEnded("the program has ended");
  };
  return {
    print(text) {
      if (!lease.core.labEvaluationPrint(expectType(text, "string", "what is printed"))) end();
    },
    trap(reason) {
      lease.core.labEvaluationTrap(expectType(reason, "string", "the reason"));
      return end();
    },
    runRegion(index, args = []) {
      const region = op.regions[expectInteger(index, 0, op.regions.length - 1, "the region")];
      const count = region?.blocks[0]?.arguments.length ?? 0;
      if (expectArray(args, "the region's arguments").length !== count) {
        throw new RangeError(`region ${index} takes ${count} arguments, not ${args.length}`);
      }
      if (args.some((one) => literalOf(one) === undefined)) {
        throw new TypeError(`each argument of a region must be ${valueKinds}`);
      }
      handOver(lease, args);
      const yielded = lease.core.labEvaluationRunRegion(index) as unknown[] | null;
      return yielded ? yielded.map(fromJson) : end();
    },
  };
}

function resultsOf(op: Operation, returned: unknown): readonly unknown[] {
  const count = op.results.length;
  if (count === 1) return [returned];
  if (count === 0 && returned === undefined) return [];
  if (Array.isArray(returned) && returned.length === count) return returned;
  throw wrongResult(returned, count === 0 ? "nothing" : `an array of its ${count} results`);
}

export function evaluatorOf(evaluate: AnyHook): Adapter<[Operation]> {
  return ([op], lease) => {
    const given = lease.core.labEvaluationGetOperands() as {
      operands: unknown[];
      memrefs: number[];
    };
    const operands = given.operands.map(fromJson);
    let hasEnded = false;
    const evaluation = evaluationOf(op, lease, () => {
      hasEnded = true;
    });
    try {
      const returned = evaluate(op, operands, evaluation);
      if (!hasEnded)
        handOver(lease, [...resultsOf(op, returned), ...given.memrefs.map((at) => operands[at])]);
    } catch (error) {
      if (!(error instanceof ProgramEnded)) throw error;
    }
    return !hasEnded;
  };
}

export function representerOf(represent: AnyHook): Adapter<[Type]> {
  return ([type], { core }) => {
    const given = represent(type);
    const representation = typeof given === "string" ? type.context.texts.type(given) : given;
    if (!(representation instanceof Type) || representation.equals(type)) {
      throw wrongResult(given, 'another type, such as "i64" or "tensor<?xi32>"');
    }
    core.labHookReturnType(representation);
    return true;
  };
}
