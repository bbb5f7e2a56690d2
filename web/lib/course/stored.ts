// Reading the course's stored formats, each of which carries a version.

import * as v from "valibot";

const versioned = v.object({ version: v.number() });

/** Says so if `stored` is in a later version of its format than `latest`. */
export function describeNewer(stored: unknown, what: string, latest = 1): string | undefined {
  if (!v.is(versioned, stored) || stored.version <= latest) return undefined;
  return `this ${what} has version ${stored.version} of the format; update mlir-lab`;
}
