// The greedy driver's settings as native MLIR has them. The command and the playground read this too.

export const simplificationLevels = ["disabled", "normal", "aggressive"] as const;

export const driverNames = ["greedy", "walk", "partial", "full"] as const;

export const greedyDefaults = {
  fold: true,
  dce: true,
  cseConstants: true,
  topDown: false,
  regionSimplification: "aggressive",
  maxIterations: 10,
} as const;

/** The most that a limit may be. */
export const largestCount = 2 ** 31 - 1;
