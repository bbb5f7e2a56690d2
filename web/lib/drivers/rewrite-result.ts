import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Operation } from "../ir/operation.ts";
import { ConversionError } from "../legalization/conversion-error.ts";
import { type PassWatching, recordTrace } from "../trace/recording.ts";
import type { Step, TraceStart } from "../trace/steps.ts";

export interface TraceOptions {
  /** Record every step. */
  trace?: boolean | undefined;
}

export interface RewriteResult {
  /** False if the rewriting was stopped before it came to rest. The IR is valid either way. */
  converged: boolean;
  /** Warnings and remarks; the context's handlers have seen them too. */
  diagnostics: Diagnostic[];
  /** Empty unless `trace` was set. */
  steps: Step[];
  /** With `steps`, what `TraceReplay` needs. */
  traceStart?: TraceStart;
}

/** Runs `rewrite`, which returns whether it converged, and gathers what it has to tell. */
export function runRewrite(
  op: Operation,
  { trace }: TraceOptions,
  rewrite: () => boolean,
  watching: PassWatching = {},
): RewriteResult {
  const result: RewriteResult = { converged: false, diagnostics: [], steps: [] };
  const detach = op.context.attachDiagnosticHandler((diagnostic) => {
    result.diagnostics.push(diagnostic);
    return false;
  });
  const work = () => {
    result.converged = rewrite();
  };
  try {
    if (trace || watching.opensPasses) recordTrace(op, result, work, watching);
    else if (watching.onDeclines) recordTrace(op, {}, work, watching);
    else work();
  } catch (error) {
    if (error instanceof ConversionError && result.traceStart) {
      Object.assign(error, { steps: result.steps, traceStart: result.traceStart });
    }
    throw error;
  } finally {
    detach();
  }
  return result;
}
