import { greedyDefaults as usual } from "../../lib/drivers/defaults.ts";
import { type Options, runsOnlyPasses, type Work } from "../work/workspace.ts";

/** The settings with which the result may not be that of native MLIR's driver as it comes. */
export function departuresOf(work: Work): Partial<Record<keyof Options, string>> {
  const { options } = work;
  const { fold, dce, cseConstants, topDown, regionSimplification } = options;
  const { maxIterations = usual.maxIterations, maxRewrites } = options;
  const ofDriver = {
    fold: !fold && "no folding",
    dce: !dce && "dead ops kept",
    cseConstants: !cseConstants && "constants not merged",
    topDown: topDown && "top-down",
    regionSimplification:
      (regionSimplification ?? usual.regionSimplification) !== usual.regionSimplification &&
      `region simplification ${regionSimplification}`,
    maxIterations: maxIterations !== usual.maxIterations && `iteration limit ${maxIterations}`,
  };
  const isGreedy = (options.driver ?? "greedy") === "greedy" && !runsOnlyPasses(work);
  const departures = {
    ...(isGreedy && ofDriver),
    maxRewrites: maxRewrites !== undefined && `rewrite limit ${maxRewrites}`,
  };
  return Object.fromEntries(Object.entries(departures).filter(([, wording]) => wording));
}
