import { expectOptions, expectType, MLIRError } from "../diagnostics/errors.ts";
import { budgetOf } from "../drivers/pattern-drivers.ts";
import { type RewriteResult, runRewrite, type TraceOptions } from "../drivers/rewrite-result.ts";
import { type Module, operationOf } from "../ir/module.ts";
import type { Operation } from "../ir/operation.ts";
import { ConversionError } from "../legalization/conversion-error.ts";
import {
  type ConversionMode,
  type ConversionReport,
  conversionModes,
  type JudgedOperation,
  type Raw,
  type RawReport,
  readReport,
  withSpan,
} from "../legalization/report.ts";
import { FrozenRewritePatternSet } from "../patterns/pattern-set.ts";
import { RunningConversion } from "./running.ts";
import { ConversionTarget } from "./target.ts";

export interface ConversionOptions extends TraceOptions {
  /** Report on every op, not only on a failure. Default: true with `trace`, and in an analysis. */
  fullReport?: boolean | undefined;
  /** The most pattern applications and folds, also those rolled back. Default: 20,000, and 50 for each op. */
  maxRewrites?: number | undefined;
}

export interface ConversionResult extends RewriteResult {
  conversion: ConversionReport;
}

/** Returns the ops that `labConvert` lists, and fills in `report`. */
function convert(
  op: Operation,
  target: number,
  set: number,
  report: ConversionReport,
  isFull: boolean,
  budget: number,
): Operation[] {
  const { core, engine } = op.context;
  const judge = () => {
    const judged = core.labTargetJudge(target, op) as Raw<JudgedOperation>[];
    report.operations = judged.map((each) => withSpan(engine.sources, each));
  };
  const takeReport = () => {
    const raw = core.labConversionTakeReport() as RawReport | null;
    return raw && Object.assign(report, readReport(engine.sources, raw));
  };
  if (isFull) judge();
  try {
    const listed = core.labConvert(
      op,
      target,
      set,
      conversionModes.indexOf(report.mode),
      isFull,
      budget,
    );
    takeReport();
    return listed;
  } catch (error) {
    if (!(error instanceof MLIRError) || !takeReport()) throw error;
    try {
      if (!isFull) judge();
    } catch (later) {
      // The callback that has just failed does so again.
      if (!(later instanceof MLIRError)) throw later;
    }
    throw new ConversionError(error, { ...report, failed: true });
  }
}

function applyConversion(
  mode: ConversionMode,
  root: Module | Operation,
  target: ConversionTarget,
  patterns: FrozenRewritePatternSet,
  options: ConversionOptions,
): [ConversionResult, Operation[]] {
  const op = operationOf(root);
  ConversionTarget.expect(target, op.context);
  const set = FrozenRewritePatternSet.addressOf(patterns, op.context);
  expectOptions(options, ["trace", "fullReport", "maxRewrites"], "a conversion");
  const { fullReport = Boolean(options.trace) || mode === "analysis" } = options;
  expectType(fullReport, "boolean", "fullReport");
  const budget = budgetOf(options.maxRewrites);

  const conversion: ConversionReport = { mode, failed: false, tree: [], operations: [], casts: [] };
  const running = new RunningConversion(op.context);
  let listed: Operation[] = [];
  try {
    const result = runRewrite(op, options, () => {
      listed = target.lend(running, (address) =>
        convert(op, address, set, conversion, fullReport, budget),
      );
      return true;
    });
    return [Object.assign(result, { conversion }), listed];
  } finally {
    running.end();
  }
}

/**
 * Legalizes what it can inside a module, or another op that is isolated from above. Unknown ops may
 * remain; if an illegal one would, it throws a `ConversionError`.
 */
export function applyPartialConversion(
  root: Module | Operation,
  target: ConversionTarget,
  patterns: FrozenRewritePatternSet,
  options: ConversionOptions = {},
): ConversionResult & { unlegalizedOps: Operation[] } {
  const [result, unlegalizedOps] = applyConversion("partial", root, target, patterns, options);
  return Object.assign(result, { unlegalizedOps });
}

/** The same, but every op must end up legal, also `root` itself. */
export function applyFullConversion(
  root: Module | Operation,
  target: ConversionTarget,
  patterns: FrozenRewritePatternSet,
  options: ConversionOptions = {},
): ConversionResult {
  return applyConversion("full", root, target, patterns, options)[0];
}

/** Finds the ops that are legal or could be made so, and changes nothing. */
export function applyAnalysisConversion(
  root: Module | Operation,
  target: ConversionTarget,
  patterns: FrozenRewritePatternSet,
  options: ConversionOptions = {},
): ConversionResult & { legalizableOps: Operation[] } {
  const [result, legalizableOps] = applyConversion("analysis", root, target, patterns, options);
  return Object.assign(result, { legalizableOps });
}
