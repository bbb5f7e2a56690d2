import type { Options } from "../work/workspace.ts";

/** The settings with which the result may not be that of native MLIR's driver as it comes. */
export function departuresOf(options: Options): Partial<Record<keyof Options, string>> {
  const { fold, dce, cseConstants, topDown, regionSimplification } = options;
  const { maxIterations = 10, maxRewrites } = options;
  const departures = {
    fold: !fold && "no folding",
    dce: !dce && "dead ops kept",
    cseConstants: !cseConstants && "constants not merged",
    topDown: topDown && "top-down",
    regionSimplification:
      (regionSimplification ?? "aggressive") !== "aggressive" &&
      `region simplification ${regionSimplification}`,
    maxIterations: maxIterations !== 10 && `iteration limit ${maxIterations}`,
    maxRewrites: maxRewrites !== undefined && `rewrite limit ${maxRewrites}`,
  };
  return Object.fromEntries(Object.entries(departures).filter(([, wording]) => wording));
}
