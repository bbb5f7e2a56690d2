import { expectInteger, expectOptions, expectType } from "../diagnostics/errors.ts";
import { type Module, operationOf } from "../ir/module.ts";
import type { Operation } from "../ir/operation.ts";
import { FrozenRewritePatternSet } from "../patterns/pattern-set.ts";
import { largestCount, simplificationLevels, greedyDefaults as usual } from "./defaults.ts";
import { type RewriteResult, runRewrite, type TraceOptions } from "./rewrite-result.ts";

/** The defaults give the result of native MLIR's `applyPatternsAndFoldGreedily`. */
export interface GreedyOptions extends TraceOptions {
  /** Let MLIR's built-in folders act on each op before the patterns. Default: true. */
  fold?: boolean | undefined;
  /** Remove ops that have no effects and no uses. Default: true. */
  dce?: boolean | undefined;
  /** Merge equal constants, and move constants to the start of their function. Default: true. */
  cseConstants?: boolean | undefined;
  /** Start from the first op rather than the last. Default: false. */
  topDown?: boolean | undefined;
  /**
   * "normal" removes unreachable blocks and whatever is dead in a region; "aggressive" also merges
   * equal blocks. Default: "aggressive", or "disabled" if `dce` is false.
   */
  regionSimplification?: (typeof simplificationLevels)[number] | undefined;
  /** How often the IR is scanned; the last scan must find nothing to do. Default: 10. */
  maxIterations?: number | undefined;
  /** The most pattern applications and folds, in all. Default: 20,000, and 50 for each op. */
  maxRewrites?: number | undefined;
}

/** @internal */
export const greedyOptionNames = [...Object.keys(usual), "maxRewrites", "trace"];

const defaultBudget = -1;

/** @internal */
export function budgetOf(maxRewrites: number | undefined): number {
  if (maxRewrites === undefined) return defaultBudget;
  return expectInteger(maxRewrites, 0, largestCount, "maxRewrites");
}

/** @internal Checks the options, and lists them as labApplyGreedily takes them. */
export function greedySettings(options: GreedyOptions) {
  const { fold = usual.fold, dce = usual.dce, cseConstants = usual.cseConstants } = options;
  const { topDown = usual.topDown, maxIterations = usual.maxIterations, maxRewrites } = options;
  // Region simplification removes dead ops too.
  const { regionSimplification = dce ? usual.regionSimplification : "disabled" } = options;
  const level = simplificationLevels.indexOf(regionSimplification);
  if (level < 0) {
    throw new RangeError(`regionSimplification must be one of ${simplificationLevels.join(", ")}`);
  }
  return [
    expectType(fold, "boolean", "fold"),
    expectType(dce, "boolean", "dce"),
    expectType(cseConstants, "boolean", "cseConstants"),
    expectType(topDown, "boolean", "topDown"),
    level,
    expectInteger(maxIterations, 1, largestCount, "maxIterations"),
    budgetOf(maxRewrites),
  ] as const;
}

/**
 * Applies patterns inside a module, or another op that is isolated from above, until none applies.
 * If that throws, the target holds the last valid IR.
 */
export function applyPatternsGreedily(
  target: Module | Operation,
  patterns: FrozenRewritePatternSet,
  options: GreedyOptions = {},
): RewriteResult {
  const op = operationOf(target);
  const set = FrozenRewritePatternSet.addressOf(patterns, op.context);
  expectOptions(options, greedyOptionNames, "applyPatternsGreedily");
  const settings = greedySettings(options);
  return runRewrite(op, options, () => op.core.labApplyGreedily(op, set, ...settings));
}

/** Tries the patterns once on each op inside the target, in post-order, with no folding. */
export function walkAndApplyPatterns(
  target: Module | Operation,
  patterns: FrozenRewritePatternSet,
  options: TraceOptions = {},
): RewriteResult {
  const op = operationOf(target);
  const set = FrozenRewritePatternSet.addressOf(patterns, op.context);
  expectOptions(options, ["trace"], "walkAndApplyPatterns");
  return runRewrite(op, options, () => op.core.labWalkAndApply(op, set));
}
