import type { Place } from "../diagnostics/diagnostic.ts";
import { expectInteger, expectOptions } from "../diagnostics/errors.ts";
import type { RawPlace } from "../diagnostics/sources.ts";
import { Kind, Reference } from "../engine/references.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";

const largestPosition = 2 ** 31 - 1;

export class Location extends Reference {
  /** @internal */
  get referenceKind(): Kind {
    return Kind.Location;
  }

  static unknown(context: Context): Location {
    return coreOf(context).mlirLocationUnknownGet();
  }

  static file(context: Context, fileName: string, line: number, column: number): Location {
    return coreOf(context).mlirLocationFileLineColGet(
      fileName,
      expectInteger(line, 0, largestPosition, "line"),
      expectInteger(column, 0, largestPosition, "column"),
    );
  }

  /** The first position in a file that the location holds, if any. */
  get place(): Place | null {
    const at = this.core.labLocationGetPlace(this) as RawPlace;
    return at && this.context.engine.sources.place(at);
  }

  toString(): string {
    return this.core.labLocationPrint(this);
  }
}

export interface LocationOption {
  /** Where the new thing, or an error about it, is said to be. Default: an unknown location. */
  loc?: Location | undefined;
}

/** @internal Checks the options of `what`, which are `loc` and `others`, and gives the location. */
export function locationIn(
  context: Context,
  options: LocationOption,
  what: string,
  ...others: string[]
): Location {
  coreOf(context);
  expectOptions(options, [...others, "loc"], what);
  return options.loc ?? Location.unknown(context);
}
