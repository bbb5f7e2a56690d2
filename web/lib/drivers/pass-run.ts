// What a run of passes can be asked to tell.

import { expectType } from "../diagnostics/errors.ts";
import type { Operation } from "../ir/operation.ts";
import { withFailedConversion } from "../legalization/failed-pass.ts";
import { readDeclines } from "../patterns/declines.ts";
import type { Attempt } from "../patterns/explain.ts";
import type { RawDecline } from "../trace/recording.ts";
import { type RewriteResult, runRewrite, type TraceOptions } from "./rewrite-result.ts";

export interface PassRunOptions extends TraceOptions {
  /** Record every step, also those inside the passes. */
  tracePasses?: boolean | undefined;
  /** Give `attempts`. */
  explain?: boolean | undefined;
  /** The most pattern applications and folds in one pass. Default: 20,000, and 50 for each op. */
  maxRewrites?: number | undefined;
}

export interface PassRunResult extends RewriteResult {
  /** For each op that a pass has left alone, the patterns that it tried and their reasons. */
  attempts?: Attempt[];
}

/** `pipeline` returns whether it converged. */
export function runPasses(
  op: Operation,
  options: PassRunOptions,
  pipeline: () => boolean,
): PassRunResult {
  const { engine } = op.context;
  const { tracePasses = false, explain = false } = options;
  const explained: Pick<PassRunResult, "attempts"> = {};
  const onDeclines = (declines: RawDecline[]) => {
    explained.attempts = readDeclines(engine.sources, declines);
  };
  const result = runRewrite(op, options, () => withFailedConversion(engine, pipeline), {
    opensPasses: expectType(tracePasses, "boolean", "tracePasses"),
    onDeclines: expectType(explain, "boolean", "explain") ? onDeclines : undefined,
  });
  return Object.assign(result, explained);
}
