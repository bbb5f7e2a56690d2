import type { Reply } from "../protocol/messages.ts";

export type Layout = Reply<"struct">["packedLayout"];

export const rowLength = 8;

/** Some bytes of one field, or of padding if `field` is undefined. */
export interface Piece {
  field: number | undefined;
  offset: number;
  size: number;
}

/** The fields and the gaps between them, in order. */
export function stretchesOf({ size, fields }: Layout): Piece[] {
  const stretches: Piece[] = [];
  let end = 0;
  const padTo = (offset: number) => {
    if (offset > end) stretches.push({ field: undefined, offset: end, size: offset - end });
  };
  fields.forEach(({ offset, size }, field) => {
    padTo(offset);
    stretches.push({ field, offset, size });
    end = offset + size;
  });
  padTo(size);
  return stretches;
}

/** Cuts the stretches at the ends of rows. Three or more whole rows of one become a single row. */
export function rowsOf(layout: Layout): Piece[][] {
  const rows: Piece[][] = [];
  for (const { field, offset: start, size: length } of stretchesOf(layout)) {
    for (let offset = start, left = length; left > 0; ) {
      const column = offset % rowLength;
      if (column === 0) rows.push([]);
      const isLong = column === 0 && left >= 3 * rowLength;
      const size = isLong ? left - (left % rowLength) : Math.min(left, rowLength - column);
      rows.at(-1)?.push({ field, offset, size });
      offset += size;
      left -= size;
    }
  }
  return rows;
}
