import { diffArrays } from "diff";

export interface DiffLine {
  text: string;
  change: "added" | "removed" | undefined;
  /** The line's numbers in the two texts. */
  before: number | undefined;
  after: number | undefined;
}

/** In ms. Past it, all of the old text is shown as replaced by all of the new. */
const timeout = 200;

/** One unified listing of both texts. */
export function diffLines(beforeText: string, afterText: string): DiffLine[] {
  const oldLines = beforeText.trimEnd().split("\n");
  const newLines = afterText.trimEnd().split("\n");
  const runs = diffArrays(oldLines, newLines, { timeout }) ?? [
    { value: oldLines, added: false, removed: true },
    { value: newLines, added: true, removed: false },
  ];
  let [before, after] = [0, 0];
  return runs.flatMap(({ value, added, removed }) =>
    value.map((text) => ({
      text,
      change: added ? "added" : removed ? "removed" : undefined,
      before: added ? undefined : ++before,
      after: removed ? undefined : ++after,
    })),
  );
}
