import { run } from "mlir-lab";

const [{ notes }] = (await run({ ir: "", pipeline: "builtin.module(unheard-of)" })).diagnostics;

/** The passes that the engine lists for a user who names one that it lacks. */
export const offeredPasses = notes
  .flatMap(({ message }) => /^the passes are (.*)/.exec(message)?.[1] ?? [])[0]
  .split(", ");

/** The pass, with the options without which it does nothing. */
export const withOptions = (pass) =>
  pass === "composite-fixed-point-pass" ? `${pass}{pipeline=cse,canonicalize}` : pass;
