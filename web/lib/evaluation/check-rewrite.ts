import { describeValue, expectInteger, expectOptions } from "../diagnostics/errors.ts";
import type { RawPlace, Sources } from "../diagnostics/sources.ts";
import { Module } from "../ir/module.ts";
import {
  type CheckVerdict,
  type Counterexample,
  describeArguments,
  type FunctionCheck,
  type RewriteCheck,
} from "./verdicts.ts";

export interface CheckOptions {
  /** Chooses the random arguments. Default: 0. */
  seed?: number | undefined;
}

interface RawCounterexample {
  parameters: { type: string; at: RawPlace }[];
  values: string[];
  before: string[];
  after?: string[];
  undefinedAt?: string;
}

/** The counts are missing where nothing was run. */
interface RawFunction {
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
  unevaluated?: number;
  counterexample?: RawCounterexample;
}

interface RawCheck {
  identical: boolean;
  /** Something changed that is in no `func.func`. */
  changedElsewhere: boolean;
  functions: RawFunction[];
}

const count = (number: number, noun: string) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function readCounterexample(raw: RawCounterexample, sources: Sources): Counterexample {
  const list = (values: string[]) => (values.length === 1 ? `${values}` : `(${values.join(", ")})`);
  return {
    arguments: raw.parameters.map(({ type, at }, index) => ({
      name: sources.nameAt(at)?.slice(1) ?? `arg${index}`,
      type,
      value: raw.values[index] ?? "",
    })),
    before: list(raw.before),
    after: raw.after ? list(raw.after) : "undefined",
  };
}

function describeAgreement(check: FunctionCheck, obstacle: string | undefined): string {
  const { exhaustive, compared, undefinedInputs, unevaluated } = check;
  const parts = [
    exhaustive
      ? `same results in every case (${count(compared, "case")})`
      : `same results on a sample of ${count(compared, "case")}, which is no proof`,
    undefinedInputs > 0 && `${count(undefinedInputs, "case")} skipped, as the input is undefined`,
    unevaluated > 0 && `could not evaluate ${count(unevaluated, "case")}: ${obstacle}`,
  ];
  return parts.filter(Boolean).join("; ");
}

function readFunction(raw: RawFunction, sources: Sources): FunctionCheck {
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
    const { undefinedAt } = raw.counterexample;
    const result = undefinedAt
      ? `has undefined behaviour in '${undefinedAt}'`
      : `gives ${counterexample.after}`;
    const input = `the input gives ${counterexample.before}`;
    const message = `${describeArguments(counterexample)}${input}, your result ${result}`;
    return { ...check, verdict: "differs", message, counterexample };
  }
  if (raw.caveat) return { ...check, verdict: "unknown", message: raw.caveat, exhaustive: false };
  if (compared === 0 || raw.isInDoubt) {
    const reason = obstacle || "the input is undefined in every case that was tried";
    const extent = compared > 0 ? ` ${count(unevaluated, "case")}` : "";
    return { ...check, verdict: "unknown", message: `could not evaluate${extent}: ${reason}` };
  }
  return { ...check, verdict: "agrees", message: describeAgreement(check, obstacle) };
}

function summarize(raw: RawCheck, functions: FunctionCheck[]): [CheckVerdict, string] {
  if (raw.identical) return ["unchanged", "nothing was changed"];
  const changed = functions.filter(({ verdict }) => verdict !== "unchanged");
  const worst =
    changed.find(({ verdict }) => verdict === "differs") ??
    changed.find(({ verdict }) => verdict === "unknown") ??
    (changed.length === 1 && !raw.changedElsewhere ? changed[0] : undefined);
  if (worst) return [worst.verdict, `@${worst.name}: ${worst.message}`];
  if (changed.length === 0) {
    return ["unknown", "could not evaluate: what changed is in no 'func.func' that can be called"];
  }
  if (raw.changedElsewhere) {
    return ["unknown", "could not evaluate: some of what changed is in no 'func.func'"];
  }
  const extent = changed.every(({ exhaustive }) => exhaustive)
    ? "in every case"
    : "on a sample, which is no proof";
  return ["agrees", `${changed.length} functions give the same results ${extent}`];
}

/**
 * Evaluates the functions of two modules of one context on the same arguments, with MLIR's folders
 * as the semantics, and looks for arguments on which `after` does not give what `before` gives.
 */
export function checkRewrite(
  before: Module,
  after: Module,
  options: CheckOptions = {},
): RewriteCheck {
  for (const module of [before, after] as unknown[]) {
    if (module instanceof Module) continue;
    throw new TypeError(`checkRewrite takes two Modules, not ${describeValue(module)}`);
  }
  expectOptions(options, ["seed"], "checkRewrite");
  const seed = expectInteger(options.seed ?? 0, 0, 2 ** 32 - 1, "seed");
  const { core, engine } = before.context;
  const raw = core.labCheckRewrite(before.operation, after.operation, seed) as RawCheck;
  const functions = raw.functions.map((each) => readFunction(each, engine.sources));
  const [verdict, summary] = summarize(raw, functions);
  return { verdict, summary, identical: raw.identical, functions };
}
