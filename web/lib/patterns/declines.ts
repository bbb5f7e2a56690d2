// Why passes have left ops alone, in the form of the attempts that `explain` gives.

import type { Sources } from "../diagnostics/sources.ts";
import type { RawDecline } from "../trace/recording.ts";
import type { Attempt } from "./explain.ts";

function readDecline(sources: Sources, decline: RawDecline): Attempt {
  const { pass, pattern, benefit, reason, id, name, at, until, parsedAt } = decline;
  const span = sources.span(at, until);
  return {
    pattern,
    benefit,
    pass,
    op: { name, ...sources.place(at) },
    opSpan: span,
    traced: { id, ...(parsedAt && { parsedAt: sources.place(parsedAt) }) },
    matched: false,
    reason: reason || "it gives no reason",
    patternSpan: null,
    irSpan: span,
    bindings: [],
  };
}

/** Op by op in the order of the text, and for one op, in the order in which they were tried. */
export function readDeclines(sources: Sources, declines: RawDecline[]): Attempt[] {
  const placeOf = ({ at }: RawDecline) => at ?? (["", 0, 0] as const);
  return declines
    .toSorted(
      (a, b) => placeOf(a)[1] - placeOf(b)[1] || placeOf(a)[2] - placeOf(b)[2] || a.id - b.id,
    )
    .map((decline) => readDecline(sources, decline));
}
