import type { Legality } from "mlir-lab";
import { legalitySigns } from "../editor/marks.ts";

/** It has the sign and the colour of the marks in the editor, and so is their legend. */
export function LegalityBadge({ legality, count }: { legality: Legality; count?: number }) {
  return (
    <span class={`badge legality-${legality}`}>
      <span aria-hidden="true">{legalitySigns[legality]} </span>
      {count !== undefined && `${count.toLocaleString("en")} `}
      {legality}
    </span>
  );
}

/** Ends a list that is too long to show. */
export function Omitted({ count }: { count: number }) {
  return count > 0 ? <li class="note">and {count.toLocaleString("en")} more</li> : null;
}
