import type { Legality, Place } from "mlir-lab";
import { legalitySigns } from "../editor/marks.ts";

/** Returns what shows a place in its editor, if there is one. */
export type FindPlace = (place: Place) => (() => void) | undefined;

export function PlaceLink(props: { place: Place | undefined; findPlace: FindPlace }) {
  const { place, findPlace } = props;
  if (!place) return null;
  const wording = `${place.file}:${place.line}`;
  const show = findPlace(place);
  return show ? (
    <button type="button" class="link" onClick={show}>
      {wording}
    </button>
  ) : (
    <span class="place">{wording}</span>
  );
}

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
