// Reads the tape of wasm/core/trace/tape.h.

import type { PatternHandle } from "../diagnostics/source-text.ts";
import type { RawPlace } from "../diagnostics/sources.ts";
import type { Engine } from "../engine/engine.ts";
import type { Operation } from "../ir/operation.ts";
import {
  type Binding,
  bindingKinds,
  type CallbackCall,
  type Step,
  type Trace,
  type TracedOperation,
  type TraceEdit,
} from "./steps.ts";

const noBenefit = -1;
const noText = -1;

class TapeReader {
  private readonly tape: Int32Array;
  private readonly texts: NonNullable<TraceEdit[2]>[];
  private at = 0;
  /** Steps share what they have in common. */
  private readonly operations: (TracedOperation | undefined)[] = [];
  private readonly handles = new Map<number, PatternHandle>();

  constructor(private readonly engine: Engine) {
    this.tape = new Int32Array(engine.core.labTraceGetTape().buffer);
    this.texts = engine.core.labTraceGetOperationTexts() as typeof this.texts;
  }

  private readonly number = () => this.tape[this.at++] as number;
  private readonly text = () => this.engine.marshaller.nameOf(this.number());
  private readonly operation = () => this.operationWithId(this.number());

  private list<T>(readItem: () => T): T[] {
    const items = new Array<T>(this.number());
    for (let i = 0; i < items.length; i++) items[i] = readItem();
    return items;
  }

  private placeIn([file = 0, line = 0, column = 0]: number[]): RawPlace {
    return file ? [this.engine.marshaller.nameOf(file), line, column] : null;
  }

  private operationWithId(id: number): TracedOperation {
    let op = this.operations[id];
    if (op) return op;
    const { core, marshaller, sources } = this.engine;
    const description = core.labTraceDescribeOperation(id);
    const { file, line, column } = sources.place(this.placeIn(description));
    op = { id, name: marshaller.nameOf(description[3] as number), file, line, column };
    if (description.length > 4) {
      const at = (start: number) => this.placeIn(description.slice(start));
      const parsedAt = sources.span(at(4), at(7));
      if (parsedAt) op.parsedAt = parsedAt;
    }
    // An array with wide gaps would become a hash table.
    while (this.operations.length < id) this.operations.push(undefined);
    this.operations[id] = op;
    return op;
  }

  private handle(): PatternHandle {
    const { core, sources } = this.engine;
    const location = this.number();
    let handle = this.handles.get(location);
    if (!handle) {
      handle = sources.handle(this.placeIn(core.labTraceDescribeLocation(location)));
      this.handles.set(location, handle);
    }
    return handle;
  }

  private readonly edit = (): TraceEdit => {
    const node = this.number();
    const link = this.number();
    const index = this.number();
    const text = index === noText ? undefined : this.texts[index];
    return text === undefined ? [node, link] : [node, link, text];
  };

  private readonly binding = (): Binding => {
    const kind = bindingKinds[this.number()] as Binding["kind"];
    const text = this.text();
    const { name, span } = this.handle();
    const id = this.number();
    if (!id) return name ? { name, kind, text, span } : { kind, text, span };
    const op = this.operationWithId(id);
    return name ? { name, kind, text, span, op } : { kind, text, span, op };
  };

  private readonly call = (): CallbackCall => ({
    kind: this.number() ? "constraint" : "rewrite",
    name: this.text(),
    arguments: this.list(this.text),
    results: this.list(this.text),
    succeeded: this.number() !== 0,
  });

  private readonly loser = () => ({ name: this.text(), benefit: this.number() });
  private readonly replacement = () => ({ op: this.operation(), with: this.list(this.text) });

  /** `earlier` gets marks on the steps that this one undoes. */
  private step(earlier: Step[]): Step {
    const kind = this.text() as Step["kind"];
    const name = this.text();
    const pass = this.number();
    const root = this.operation();
    const replaced = this.list(this.replacement);
    const edits = this.list(this.edit);
    const created = this.list(this.operation);
    const modified = this.list(this.operation);
    const erased = this.list(this.operation);
    const step: Step = { kind, name, root, created, replaced, modified, erased, edits };
    if (pass) step.pass = this.engine.marshaller.nameOf(pass);
    const reach = this.number();
    if (reach > 0 && kind === "pass") step.innerSteps = reach;
    if (reach > 0 && kind === "rollback") {
      for (const undone of earlier.slice(-reach)) {
        if (undone.kind !== "rollback") undone.rolledBack = true;
      }
    }
    const benefit = this.number();
    if (benefit === noBenefit) return step;
    step.benefit = benefit;
    step.patternSpan = this.handle().span;
    step.bindings = this.list(this.binding);
    step.calls = this.list(this.call);
    step.alsoMatched = this.list(this.loser);
    return step;
  }

  readInto(trace: Trace): void {
    const start = { version: 2 as const, root: this.number(), edits: this.list(this.edit) };
    trace.steps = [];
    while (this.at < this.tape.length) trace.steps.push(this.step(trace.steps));
    trace.traceStart = start;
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
      new TapeReader(context.engine).readInto(into);
      const declines = core.labTraceTakeDeclines() as RawDecline[];
      core.labTraceFinish();
      onDeclines?.(declines);
    }
  }
}
