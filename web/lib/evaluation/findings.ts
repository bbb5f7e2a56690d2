// Reads what the core finds of one function, and puts it into words.

import type { RawPlace, Sources } from "../diagnostics/sources.ts";
import type { Parameter } from "./execution.ts";
import {
  type Counterexample,
  type Difference,
  describeArguments,
  type FunctionCheck,
  shorten,
} from "./verdicts.ts";

export interface RawParameter {
  type: string;
  at: RawPlace;
}

export interface RawCounterexample {
  parameters: RawParameter[];
  values: string[];
  /** These two give the very same case again. */
  exactValues: string[];
  isPadded?: boolean;
  before: string[];
  after?: string[];
  /** Of arithmetic on scalars: the op's name. */
  undefinedAt?: string;
  /** Of the machine: one or the other. */
  fault?: { message: string; at: RawPlace };
  difference?: Difference;
}

/** The counts are missing where nothing was run. */
export interface RawFunction {
  name: string;
  at: RawPlace;
  isUnchanged?: boolean;
  obstacle?: string;
  /** A change of meaning that equal results do not show. */
  caveat?: string;
  isInDoubt?: boolean;
  triedAll?: boolean;
  compared?: number;
  undefinedInputs?: number;
  undefinedBecause?: string;
  unevaluated?: number;
  allowsRounding?: boolean;
  counterexample?: RawCounterexample;
}

const count = (number: number, noun: string) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export function readParameters(parameters: RawParameter[], sources: Sources): Parameter[] {
  return parameters.map(({ type, at }, index) => ({
    name: sources.nameAt(at)?.slice(1) ?? `arg${index}`,
    type,
  }));
}

function readCounterexample(raw: RawCounterexample, sources: Sources): Counterexample {
  const list = (values: string[]) => (values.length === 1 ? `${values}` : `(${values.join(", ")})`);
  const args = readParameters(raw.parameters, sources).map((parameter, index) => ({
    ...parameter,
    value: raw.values[index] ?? "",
  }));
  const { difference, fault } = raw;
  const name = difference?.in === "argument" ? args[difference.index]?.name : difference?.name;
  return {
    arguments: args,
    before: list(raw.before),
    after: raw.after ? list(raw.after) : "undefined",
    ...(raw.isPadded && { isPadded: true }),
    ...(difference && { difference: { ...difference, ...(name !== undefined && { name }) } }),
    ...(fault && { fault: { message: fault.message, ...sources.place(fault.at) } }),
  };
}

function describeDifference(difference: Difference, resultCount: number): string {
  const { index, name, aspect, element = [], before, after } = difference;
  const at = element.length > 0 ? `[${element.join(", ")}]` : "";
  const line = (text: string) => (text ? JSON.stringify(shorten(text)) : "nothing");
  switch (difference.in) {
    case "end":
      return `the input ${before}, your result ${after}`;
    case "printed":
      return `the input prints ${line(before)} as line ${index + 1}, your result ${line(after)}`;
    case "result": {
      const which = resultCount > 1 ? ` result ${index}` : "";
      if (aspect === "shape")
        return `the input gives${which} the shape ${before}, your result ${after}`;
      const place = at ? ` at ${at}${which && ` of${which}`}` : which && ` as${which}`;
      return `the input gives ${before}${place}, your result gives ${after}`;
    }
    default: {
      const buffer = difference.in === "global" ? `@${name}` : name;
      if (aspect === "freed") return `your result frees ${buffer}, and the input does not`;
      return `the input leaves ${before} in ${buffer}${at}, your result leaves ${after}`;
    }
  }
}

function describeCounterexample(counterexample: Counterexample, raw: RawCounterexample): string {
  const { before, after, difference, fault } = counterexample;
  const layout = raw.isPadded ? "(with gaps in the dynamic layouts) " : "";
  const start = `${describeArguments(counterexample)}${layout}`;
  if (difference) return start + describeDifference(difference, raw.before.length);
  const input =
    raw.before.length > 0 || !fault ? `the input gives ${shorten(before)}` : "the input is defined";
  if (fault) return `${start}${input}, your result fails: ${fault.message}`;
  const result = raw.undefinedAt
    ? `has undefined behaviour in '${raw.undefinedAt}'`
    : `gives ${after}`;
  return `${start}${input}, your result ${result}`;
}

function describeAgreement(
  check: FunctionCheck,
  { obstacle, allowsRounding }: RawFunction,
): string {
  const { exhaustive, compared, undefinedInputs, unevaluated } = check;
  const same = allowsRounding ? "same results, up to the rounding of floats," : "same results";
  const parts = [
    exhaustive
      ? `${same} in every case (${count(compared, "case")})`
      : `${same} on a sample of ${count(compared, "case")}, which is no proof`,
    undefinedInputs > 0 && `${count(undefinedInputs, "case")} skipped, as the input is undefined`,
    unevaluated > 0 && `could not evaluate ${count(unevaluated, "case")}: ${obstacle}`,
  ];
  return parts.filter(Boolean).join("; ");
}

export function readFunction(raw: RawFunction, sources: Sources): FunctionCheck {
  const { name, compared = 0, undefinedInputs = 0, unevaluated = 0, obstacle } = raw;
  const check: FunctionCheck = {
    name,
    ...sources.place(raw.at),
    verdict: "unchanged",
    message: "unchanged",
    exhaustive: raw.triedAll === true && unevaluated === 0,
    compared,
    undefinedInputs,
    unevaluated,
  };
  if (raw.isUnchanged) return check;
  if (raw.counterexample) {
    const counterexample = readCounterexample(raw.counterexample, sources);
    const message = describeCounterexample(counterexample, raw.counterexample);
    return { ...check, verdict: "differs", message, counterexample };
  }
  if (raw.caveat) return { ...check, verdict: "unknown", message: raw.caveat, exhaustive: false };
  if (compared === 0 || raw.isInDoubt) {
    const example = raw.undefinedBecause ? `; in the first, ${raw.undefinedBecause}` : "";
    const reason = obstacle || `the input is undefined in every case that was tried${example}`;
    const extent = compared > 0 ? ` ${count(unevaluated, "case")}` : "";
    return { ...check, verdict: "unknown", message: `could not evaluate${extent}: ${reason}` };
  }
  return { ...check, verdict: "agrees", message: describeAgreement(check, raw) };
}
