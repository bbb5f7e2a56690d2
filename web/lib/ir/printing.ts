import { expectInteger, expectOptions, expectType } from "../diagnostics/errors.ts";

export interface PrintOptions {
  /** Print every op in the generic form. */
  generic?: boolean | undefined;
  /** Print locations. */
  debugInfo?: boolean | undefined;
  /** Print locations in a form that is easier to read, and that cannot be parsed. */
  prettyDebugInfo?: boolean | undefined;
  /** Number values, and write aliases out, as if the nearest isolated op stood alone. */
  localScope?: boolean | undefined;
  /** Print `{...}` in place of each region. */
  skipRegions?: boolean | undefined;
  /** Name the users of each value in a comment. */
  valueUsers?: boolean | undefined;
  /** Leave out the data of elements attributes that have more elements than this. */
  largeElementsLimit?: number | undefined;
  /** Leave out resources whose text is longer than this. */
  largeResourceLimit?: number | undefined;
}

/** In the order of their bits in wasm/core/ir/printing.h. */
const switches = [
  "generic",
  "debugInfo",
  "prettyDebugInfo",
  "localScope",
  "skipRegions",
  "valueUsers",
] as const;
const limits = ["largeElementsLimit", "largeResourceLimit"] as const;

/** @internal The arguments of `labOperationPrint`. */
export function printingFlags(options: PrintOptions): [bits: number, number, number] {
  expectOptions(options, [...switches, ...limits], "printing");
  let bits = 0;
  switches.forEach((name, bit) => {
    if (expectType(options[name] ?? false, "boolean", name)) bits |= 1 << bit;
  });
  const [elements = -1, resources = -1] = limits.map((name) => {
    const limit = options[name];
    return limit === undefined ? undefined : expectInteger(limit, 0, 2 ** 31 - 1, name);
  });
  return [bits, elements, resources];
}
