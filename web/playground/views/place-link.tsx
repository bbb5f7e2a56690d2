import type { Place } from "mlir-lab";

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
