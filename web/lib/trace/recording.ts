import type { RawPlace, Sources } from "../diagnostics/sources.ts";
import type { Operation } from "../ir/operation.ts";
import type { Binding, Step, Trace, TracedOperation, TraceEdit } from "./steps.ts";

interface RawOperation {
  id: number;
  name: string;
  at: RawPlace;
}

export interface RawBinding<Op> extends Pick<Binding, "kind" | "text"> {
  handleAt: RawPlace;
  op?: Op;
}

type Copied = "kind" | "name" | "edits" | "benefit" | "calls" | "alsoMatched";

interface RawStep extends Pick<Step, Copied> {
  root: RawOperation;
  created: RawOperation[];
  replaced: { op: RawOperation; with: string[] }[];
  modified: RawOperation[];
  erased: RawOperation[];
  patternAt?: RawPlace;
  bindings?: RawBinding<RawOperation>[];
}

interface RawTrace {
  root: number;
  edits: TraceEdit[];
  steps: RawStep[];
}

export function readBinding<Raw, Op>(
  { kind, text, handleAt, op }: RawBinding<Raw>,
  sources: Sources,
  readOperation: (op: Raw) => Op,
): Binding<Op> {
  const { name, span } = sources.handle(handleAt);
  const binding: Binding<Op> = name ? { name, kind, text, span } : { kind, text, span };
  if (op) binding.op = readOperation(op);
  return binding;
}

function readSteps(steps: RawStep[], sources: Sources): Step[] {
  const read = ({ id, name, at }: RawOperation): TracedOperation => {
    const { file, line, column } = sources.place(at);
    return { id, name, file, line, column };
  };
  return steps.map((raw) => {
    const step: Step = {
      kind: raw.kind,
      name: raw.name,
      root: read(raw.root),
      created: raw.created.map(read),
      replaced: raw.replaced.map((entry) => ({ op: read(entry.op), with: entry.with })),
      modified: raw.modified.map(read),
      erased: raw.erased.map(read),
      edits: raw.edits,
    };
    if (raw.benefit !== undefined) {
      step.benefit = raw.benefit;
      step.patternSpan = sources.handle(raw.patternAt ?? null).span;
      step.bindings = (raw.bindings ?? []).map((binding) => readBinding(binding, sources, read));
      step.calls = raw.calls ?? [];
      step.alsoMatched = raw.alsoMatched ?? [];
    }
    return step;
  });
}

/** Traces what `work` does inside `op`. `into` gets the steps that were kept, even if it throws. */
export function recordTrace(op: Operation, into: Trace, work: () => void): void {
  const { context, core } = op;
  core.labTraceStart(op);
  try {
    work();
  } finally {
    if (!context.isDisposed) {
      const { root, edits, steps } = core.labTraceFinish() as RawTrace;
      into.steps = readSteps(steps, context.engine.sources);
      into.traceStart = { version: 1, root, edits };
    }
  }
}
