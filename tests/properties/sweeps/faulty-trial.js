// A trial that goes wrong in each way, for the test of sweeps.

import { run } from "mlir-lab";

export function prepare(witness) {
  return async (seed) => {
    witness.begin({ text: "x".repeat(200 - seed) });
    if (seed < 3) witness.fault(`${seed} is too small`);
    if (seed === 3) throw new Error("thrown");
    // Upstream quotes a bad option on its standard error.
    const pipeline = "builtin.module(canonicalize{max-iterations=AddressSanitizer})";
    if (seed === 4) witness.count((await run({ ir: "", pipeline })).status);
    while (seed === 100);
    if (seed > 4) witness.count("fine");
  };
}
