import type { RawPlace } from "../diagnostics/sources.ts";
import type { Engine } from "../engine/engine.ts";
import type { Operation } from "../ir/operation.ts";
import { decodeTrace, type Recording } from "./decoding.ts";
import type { Trace } from "./steps.ts";

/** In pieces of 64 KiB. A console or a debugger shows the steps of such a trace without a click. */
const longestEagerRecording = 16;

function takeRecording({ core, sources }: Engine): Recording {
  const [tablesStart = 0, namesStart = 0] = core.labTraceRecordTables();
  const pieces: Uint8Array[] = [];
  for (let piece = core.labTraceGetPiece(0); piece.length > 0; ) {
    piece = core.labTraceGetPiece(pieces.push(piece));
  }
  return { pieces, tablesStart, namesStart, sources: sources.copy() };
}

/** Objects take several times the recording's memory, so they wait until they are asked for. */
function decodeOnDemand(into: Trace, recording: Recording): void {
  let state: Recording | Required<Trace> = recording;
  const decoded = () => {
    if ("pieces" in state) state = decodeTrace(state);
    return state;
  };
  for (const key of ["steps", "traceStart"] as const) {
    Object.defineProperty(into, key, {
      configurable: true,
      enumerable: true,
      get: () => decoded()[key],
      set: (value) => Object.defineProperty(into, key, { value, writable: true }),
    });
  }
}

/** A pattern that a pass has tried in vain on the op with this `id`, as the core lists it. */
export interface RawDecline {
  pass: string;
  pattern: string;
  benefit: number;
  reason: string;
  id: number;
  name: string;
  at: RawPlace;
  until: RawPlace;
  /** Null for an op that a step has created. */
  parsedAt: RawPlace;
}

export interface PassWatching {
  opensPasses?: boolean | undefined;
  onDeclines?: ((declines: RawDecline[]) => void) | undefined;
}

/** Traces what `work` does inside `op`. `into` gets the steps that were kept, even if it throws. */
export function recordTrace(
  op: Operation,
  into: Trace,
  work: () => void,
  { opensPasses = false, onDeclines }: PassWatching = {},
): void {
  const { context, core } = op;
  core.labTraceStart(op);
  core.labTraceWatchPasses(opensPasses, onDeclines !== undefined);
  try {
    work();
  } finally {
    if (!context.isDisposed) {
      const recording = takeRecording(context.engine);
      if (recording.pieces.length > longestEagerRecording) decodeOnDemand(into, recording);
      else Object.assign(into, decodeTrace(recording));
      const declines = core.labTraceTakeDeclines() as RawDecline[];
      core.labTraceFinish();
      onDeclines?.(declines);
    }
  }
}
