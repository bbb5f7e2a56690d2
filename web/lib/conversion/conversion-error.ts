import { noteAt, nowhere } from "../diagnostics/diagnostic.ts";
import { MLIRError } from "../diagnostics/errors.ts";
import type { Step, TraceStart } from "../trace/steps.ts";
import type { ConversionReport } from "./report.ts";
import { formatLegalizationTree } from "./tree-text.ts";

const mostLinesInNote = 30;

function treeNote({ mode, tree }: ConversionReport): string | undefined {
  const last = tree.at(-1);
  // An unknown op may fail and remain, and the conversion then fail for another reason.
  const mayRemain = mode !== "full" && last?.legality !== "illegal";
  if (last?.outcome !== "failed" || last.attempts.length === 0 || mayRemain) return undefined;
  const lines = formatLegalizationTree([last]).split("\n");
  const hidden = lines.splice(mostLinesInNote).length;
  if (hidden > 0) lines.push(`... and ${hidden} more lines, which the report's tree has`);
  return ["what was tried:", ...lines].join("\n  ");
}

/** A conversion has failed, and the IR is as it was. */
export class ConversionError extends MLIRError {
  /** With `trace`, the steps up to the failure, all of them rolled back. */
  steps: Step[] = [];
  traceStart: TraceStart | undefined;

  /** @internal */
  constructor(
    failure: MLIRError,
    readonly conversion: ConversionReport,
  ) {
    const error = failure.diagnostics.find(({ severity }) => severity === "error");
    const note = treeNote(conversion);
    if (note) error?.notes.push(noteAt(nowhere, note));
    super(failure.diagnostics, "cause" in failure ? { cause: failure.cause } : undefined);
  }
}
