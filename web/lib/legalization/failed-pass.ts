import { MLIRError } from "../diagnostics/errors.ts";
import type { Engine } from "../engine/engine.ts";
import { ConversionError } from "./conversion-error.ts";
import {
  type ConversionMode,
  conversionModes,
  type JudgedOperation,
  type Raw,
  type RawReport,
  readReport,
  withSpan,
} from "./report.ts";

interface RawFailure extends RawReport {
  pass: string;
  mode: number;
  operations: Raw<JudgedOperation>[];
}

/** Runs passes. If one of upstream's fails in a conversion, the error gets that one's report. */
export function withFailedConversion<T>({ core, sources }: Engine, runPasses: () => T): T {
  try {
    const result = runPasses();
    // A pass may have got over a failure, which must not be laid to a later one.
    core.labPipelineTakeFailedConversion();
    return result;
  } catch (error) {
    if (!(error instanceof MLIRError)) throw error;
    const raw = core.labPipelineTakeFailedConversion() as RawFailure | null;
    if (!raw) throw error;
    throw new ConversionError(error, {
      mode: conversionModes[raw.mode] as ConversionMode,
      pass: raw.pass,
      failed: true,
      ...readReport(sources, raw),
      operations: raw.operations.map((each) => withSpan(sources, each)),
    });
  }
}
