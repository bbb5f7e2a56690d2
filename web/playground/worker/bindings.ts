import type { Binding } from "mlir-lab";

/** Leaves out the handles that PDLL makes by itself, such as an op's unmentioned operands. */
export function writtenBindings<Op>(bindings: Binding<Op>[] = []): Binding<Op>[] {
  const placeOf = ({ span }: Binding<Op>) => `${span?.file}:${span?.line}:${span?.column}`;
  const isOperation = ({ kind }: Binding<Op>) => kind === "operation";
  const opPlaces = new Set(bindings.filter(isOperation).map(placeOf));
  return bindings.filter(
    (binding) => isOperation(binding) || (binding.name && !opPlaces.has(placeOf(binding))),
  );
}
