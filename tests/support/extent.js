// How much the tests try. `npm run test:long` sets MLIR_LAB_LONG.

const { MLIR_LAB_LONG, MLIR_LAB_RUNS, MLIR_LAB_SEED } = process.env;

function wholeNumber(name, text) {
  if (/^\d+$/.test(text)) return Number(text);
  throw new RangeError(`${name} must be a whole number, not '${text}'`);
}

export const isLong = MLIR_LAB_LONG === "1";

/** How many inputs a property tries. */
export function runs(usual, long) {
  if (MLIR_LAB_RUNS) return wholeNumber("MLIR_LAB_RUNS", MLIR_LAB_RUNS);
  return isLong ? long : usual;
}

export const seed = wholeNumber("MLIR_LAB_SEED", MLIR_LAB_SEED || "19");

/** Whether the random inputs are those of `npm test`, on which floors are counted. */
export const hasUsualInputs = !isLong && !MLIR_LAB_RUNS && !MLIR_LAB_SEED;
