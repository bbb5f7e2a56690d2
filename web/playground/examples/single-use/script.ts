import type { ScriptArguments, Value } from "mlir-lab";

export default function ({ pdl }: ScriptArguments) {
  pdl.registerConstraintFunction(
    "hasOneUse",
    (value: Value) => value.uses.length === 1,
  );
}
