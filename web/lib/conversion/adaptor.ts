import type { Operation } from "../ir/operation.ts";
import { Value } from "../ir/value.ts";

/**
 * The operands of a pattern's root as the conversion has them: converted, or cast to their new
 * types. Each accessor of the op's view is here too, such as `lhs`, and gives the new operands.
 */
export type Adaptor<Op extends Operation = Operation> = Readonly<Omit<Op, keyof Operation>> & {
  readonly operands: readonly Value[];
  /** For each operand, all the values that it has become. */
  readonly unpacked: readonly (readonly Value[])[];
};

export function adaptorOf(op: Operation, operands: readonly Value[]): Adaptor {
  const own = {
    operands: Object.freeze(operands),
    get unpacked() {
      return operands.map((operand) => op.core.labConversionUnpack(operand));
    },
  };
  const convert = (part: unknown): unknown => {
    if (Array.isArray(part)) return part.map(convert);
    return (part instanceof Value && operands[op.operands.indexOf(part)]) || part;
  };
  return new Proxy(own, {
    get(_, key) {
      if (key in own || typeof key === "symbol" || key === "toJSON") return Reflect.get(own, key);
      if (!(key in op)) {
        throw new TypeError(
          `the adaptor of '${op.name}' has no '${key}'; use adaptor.operands, or a name that the ` +
            "op declares (for a bundled op, once its dialect is imported)",
        );
      }
      const part: unknown = Reflect.get(op, key);
      return typeof part === "function" ? part.bind(op) : convert(part);
    },
  });
}
