import type { Lowering } from "../definitions/hooks/types.ts";
import { describeValue, expectInteger, expectOptions } from "../diagnostics/errors.ts";
import { Module } from "../ir/module.ts";
import type { Trace } from "../trace/steps.ts";
import { CulpritSearch, caseVerdicts } from "./culprit.ts";
import { type RawFunction, readFunction } from "./findings.ts";
import { dialectsWithoutMeaning, expectLowering, withMeaning } from "./meanings.ts";
import type { CheckVerdict, FunctionCheck, RewriteCheck } from "./verdicts.ts";

export interface CheckOptions {
  /** Chooses the random arguments. Default: 0. */
  seed?: number | undefined;
  /** For ops that have no meaning yet, after the `lowering` hooks of their dialects. */
  lowering?: Lowering | undefined;
  /** The steps that led to `after`. With them, a counterexample gets its `culprit`. */
  trace?: Trace | undefined;
}

interface RawCheck {
  identical: boolean;
  /** Something changed that is in no function. */
  changedElsewhere: boolean;
  functions: RawFunction[];
}

/** Each search parses the module many times. */
const mostCulprits = 10;

function summarize(raw: RawCheck, functions: FunctionCheck[]): [CheckVerdict, string] {
  if (raw.identical) return ["unchanged", "nothing was changed"];
  const changed = functions.filter(({ verdict }) => verdict !== "unchanged");
  const worst =
    changed.find(({ verdict }) => verdict === "differs") ??
    changed.find(({ verdict }) => verdict === "unknown") ??
    (changed.length === 1 && !raw.changedElsewhere ? changed[0] : undefined);
  if (worst) return [worst.verdict, `@${worst.name}: ${worst.message}`];
  if (changed.length === 0) {
    return ["unknown", "could not evaluate: what changed is in no function that can be called"];
  }
  if (raw.changedElsewhere) {
    return ["unknown", "could not evaluate: some of what changed is in no function"];
  }
  const extent = changed.every(({ exhaustive }) => exhaustive)
    ? "in every case"
    : "on a sample, which is no proof";
  return ["agrees", `${changed.length} functions give the same results ${extent}`];
}

function addCulprits(
  raw: RawCheck,
  functions: FunctionCheck[],
  before: Module,
  options: CheckOptions,
): void {
  const wrong = raw.functions.filter(({ counterexample }) => counterexample).slice(0, mostCulprits);
  if (wrong.length === 0 || !options.trace?.steps) return;
  const search = new CulpritSearch(options.trace, before.context);
  for (const one of wrong) {
    const { exactValues = [], isPadded = false } = one.counterexample ?? {};
    const culprit = search.find((module) =>
      withMeaning(module, options.lowering, ({ context, operation }) => {
        const verdict = context.core.labCheckCase(
          before.operation,
          operation,
          one.name,
          exactValues,
          isPadded,
        );
        return caseVerdicts[verdict] ?? "unknown";
      }),
    );
    const { counterexample } = functions[raw.functions.indexOf(one)] ?? {};
    if (counterexample && culprit) counterexample.culprit = culprit;
  }
}

/** For two modules that differ, but whose ops get their meaning from a lowering that makes them the same. */
function verdictOfSameLowering(isResultLowered: boolean): [CheckVerdict, string] {
  return isResultLowered
    ? ["agrees", "both sides are lowered to the same IR"]
    : [
        "unknown",
        "could not evaluate: the input has its meaning only from this very lowering; give its ops 'evaluate' hooks to check that",
      ];
}

/**
 * Runs the functions of two modules of one context on the same arguments, and looks for arguments
 * on which `after` does not do what `before` does. Anything but arithmetic on scalars needs the
 * full engine.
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
  expectOptions(options, ["seed", "lowering", "trace"], "checkRewrite");
  expectLowering(options.lowering);
  const seed = expectInteger(options.seed ?? 0, 0, 2 ** 32 - 1, "seed");
  const { core, engine } = before.context;
  const compare = (first: Module, second: Module): RewriteCheck => {
    const raw = core.labCheckRewrite(first.operation, second.operation, seed) as RawCheck;
    const functions = raw.functions.map((each) => readFunction(each, engine.sources));
    addCulprits(raw, functions, first, options);
    const isByLowering = raw.identical && (first !== before || second !== after);
    const [verdict, summary] = isByLowering
      ? verdictOfSameLowering(second !== after)
      : summarize(raw, functions);
    return { verdict, summary, identical: raw.identical && !isByLowering, functions };
  };
  const lacksMeaning = dialectsWithoutMeaning(before).length > 0;
  if (lacksMeaning && core.labIsSameIR(before.operation, after.operation))
    return compare(before, after);
  return withMeaning(before, options.lowering, (first) =>
    withMeaning(after, options.lowering, (second) => compare(first, second)),
  );
}
