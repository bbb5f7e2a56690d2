import type { Job, Span } from "mlir-lab";
import { useEffect } from "preact/hooks";
import type { Mark } from "../editor/marks.ts";
import type { EngineClient } from "../engine/engine-client.ts";
import type { OpKey } from "../protocol/messages.ts";
import type { SourceName } from "../work/workspace.ts";

/** What a view wants lit up in the editors. */
export type SourceMarks = Partial<Record<SourceName, Mark[]>>;

/** Of the views that look at one step of a job's trace. */
export interface SteppingProps {
  engine: EngineClient;
  job: Job;
  /** 0 is the input. */
  step: number;
  stepCount: number;
  onStep(step: number): void;
  /** The input as it is in its editor, which can be ahead of `job`, and the op picked in it. */
  input: string;
  op: OpKey | undefined;
  onOp(op: OpKey | undefined): void;
  onMarks?: ((marks: SourceMarks) => void) | undefined;
}

/** Keeps marks in the editors for as long as the view is shown. */
export function useSourceMarks(
  onMarks: SteppingProps["onMarks"],
  make: () => SourceMarks,
  inputs: unknown[],
): void {
  useEffect(() => {
    onMarks?.(make());
    return () => onMarks?.({});
  }, inputs);
}

/** A span of the job's patterns as a mark; none if it lies in an included file. */
export function patternMark(job: Job, kind: Mark["kind"], span: Span | undefined): Mark[] {
  return span && span.file === (job.fileNames?.patterns ?? "<patterns>") ? [{ kind, ...span }] : [];
}
