// What mlir-tblgen, or the compiler after it, refuses in an op that TableGen itself accepts.

import { hasTrait, type OpRecord } from "../../tablegen/records.ts";

/** An op keeps the size of its properties in a byte. */
const mostAttributes = 250;

function checkGroups(op: OpRecord, noun: "Operand" | "Result"): string | undefined {
  const groups = noun === "Operand" ? op.operands : op.results;
  const [same, sized] = [`SameVariadic${noun}Size`, `AttrSized${noun}Segments`];
  const numVariable = groups.filter(({ count }) => count !== "one").length;
  const plural = `${noun.toLowerCase()}s`;
  if (hasTrait(op, same) && hasTrait(op, sized)) {
    return `op cannot have both '${sized}' and '${same}' traits`;
  }
  if (numVariable > 1 && !hasTrait(op, same) && !hasTrait(op, sized)) {
    return `op has multiple variadic ${plural} but no specification over their sizes; add the trait ${sized} or ${same}`;
  }
  return numVariable < 2 && hasTrait(op, sized)
    ? `op must have at least two variadic ${plural} to use '${sized}' trait`
    : undefined;
}

/** Upstream's folders for these traits take the shape of the op for granted. */
function checkShape(op: OpRecord): string | undefined {
  const fixed = (parts: OpRecord["operands"]) =>
    parts.every(({ count }) => count === "one") ? parts.length : -1;
  const keepsType = hasTrait(op, "SameOperandsAndResultType") && fixed(op.results) === 1;
  const needs = "and one result, and the trait SameOperandsAndResultType";
  if (hasTrait(op, "IsInvolution") && !(keepsType && fixed(op.operands) === 1)) {
    return `an Involution needs one operand ${needs}`;
  }
  if (hasTrait(op, "IsIdempotent") && !(keepsType && [1, 2].includes(fixed(op.operands)))) {
    return `an Idempotent op needs one or two operands ${needs}`;
  }
  return hasTrait(op, "ConstantLike") && !(fixed(op.results) === 1 && op.operands.length === 0)
    ? "a ConstantLike op needs one result and no operands"
    : undefined;
}

/** Returns what is wrong, if anything. */
export function findMistakeIn(op: OpRecord): string | undefined {
  if (op.attributes.length > mostAttributes) {
    return `op has ${op.attributes.length} attributes, and the limit is ${mostAttributes}`;
  }
  if (!/^[^\s."\\]+\.[^\s"\\]+$/.test(op.name)) return `'${op.name}' cannot be the name of an op`;
  return checkGroups(op, "Operand") ?? checkGroups(op, "Result") ?? checkShape(op);
}
