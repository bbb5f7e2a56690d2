import type { Place } from "../diagnostics/diagnostic.ts";
import { expectArray, expectInteger, expectOptions } from "../diagnostics/errors.ts";
import type { RawPlace } from "../diagnostics/sources.ts";
import { Kind, Reference } from "../engine/references.ts";
import type { Attribute } from "./attribute.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";

const largestPosition = 2 ** 31 - 1;

/** Where an op came from. Compare locations with `equals`. */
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

  /** `"name"(child)`. The Python bindings call this `name`, which every JavaScript class has. */
  static named(context: Context, name: string, child?: Location): Location {
    return coreOf(context).labLocationGetNamed(name, child ?? Location.unknown(context));
  }

  /** Several locations as one. MLIR drops unknown and repeated ones. */
  static fused(
    context: Context,
    locations: readonly Location[],
    options: { metadata?: Attribute | undefined } = {},
  ): Location {
    expectOptions(options, ["metadata"], "Location.fused");
    return coreOf(context).labLocationGetFused(locations, options.metadata ?? null);
  }

  /** `callee`, as called from `frames`, of which the innermost comes first. */
  static callsite(context: Context, callee: Location, frames: readonly Location[]): Location {
    const core = coreOf(context);
    if (expectArray(frames, "frames").length === 0) {
      throw new RangeError("a call site needs at least one caller");
    }
    const calledFrom = (caller: Location, frame: Location) =>
      core.labLocationGetCallSite(frame, caller);
    return [callee, ...frames].reduceRight(calledFrom);
  }

  /** Throws unless the attribute is a location. */
  static fromAttr(context: Context, attribute: Attribute): Location {
    return coreOf(context).labLocationFromAttribute(attribute);
  }

  /** The location as an attribute. */
  get attr(): Attribute {
    return this.core.mlirLocationGetAttribute(this);
  }

  /** Throws an `MLIRError` whose diagnostic stands here. */
  emitError(message: string): never {
    return this.core.labLocationReport(this, true, message) as never;
  }

  /** Sends a warning that stands here to the context's diagnostic handlers. */
  emitWarning(message: string): void {
    this.core.labLocationReport(this, false, message);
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
