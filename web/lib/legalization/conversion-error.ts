import { noteAt, nowhere } from "../diagnostics/diagnostic.ts";
import { MLIRError } from "../diagnostics/errors.ts";
import type { Step, TraceStart } from "../trace/steps.ts";
import type { ConversionReport } from "./report.ts";
import { formatLegalizationTree } from "./tree-text.ts";

const mostLinesInNote = 30;

function treeNote({ mode, pass, tree }: ConversionReport): string | undefined {
  const last = tree.at(-1);
  // An unknown op may fail and remain, and the conversion then fail for another reason.
  const mayRemain = mode !== "full" && last?.legality !== "illegal";
  if (last?.outcome !== "failed" || mayRemain) return undefined;
  // The error of a conversion of the user's says by itself that there is no pattern.
  if (last.attempts.length === 0 && !pass) return undefined;
  const lines = formatLegalizationTree([last]).split("\n");
  const hidden = lines.splice(mostLinesInNote).length;
  if (hidden > 0) lines.push(`... and ${hidden} more lines, which the report's tree has`);
  return ["what was tried:", ...lines].join("\n  ");
}

/** A conversion has failed, and the IR is as it was before that. */
export class ConversionError extends MLIRError {
  /** With `trace`, the steps up to the failure. Those of the conversion are rolled back. */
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
