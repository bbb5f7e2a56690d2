// Makes a trace's objects from the bytes of wasm/core/trace/recording.h. It needs no engine.

import type { PatternHandle } from "../diagnostics/source-text.ts";
import type { RawPlace, Sources } from "../diagnostics/sources.ts";
import {
  type Binding,
  bindingKinds,
  type CallbackCall,
  type Step,
  type TextSplice,
  type Trace,
  type TracedOperation,
  type TraceEdit,
} from "./steps.ts";

export interface Recording {
  pieces: Uint8Array[];
  tablesStart: number;
  namesStart: number;
  sources: Sources;
}

/** As `TextForm` in wasm/core/trace/outline.c. */
const [sameText, wholeText] = [0, 1];

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

function joined(pieces: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

class Decoder {
  private readonly bytes: Uint8Array;
  private readonly sources: Sources;
  private at: number;
  /** Steps share what they have in common. Names and handles are numbered from 1. */
  private readonly names: string[];
  private readonly handles: PatternHandle[];
  private readonly operations: (TracedOperation | undefined)[] = [];

  constructor({ pieces, tablesStart, namesStart, sources }: Recording) {
    this.bytes = joined(pieces);
    this.sources = sources;
    this.at = namesStart;
    this.names = this.list(this.text);
    this.at = tablesStart;
    for (let left = this.number(); left > 0; left--) this.describeOperation();
    this.handles = this.list(() => sources.handle(this.place()));
    this.at = 0;
  }

  private readonly number = (): number => {
    let number = 0;
    for (let shift = 0, byte = 0x80; byte > 0x7f; shift += 7) {
      byte = this.bytes[this.at++] as number;
      number |= (byte & 0x7f) << shift;
    }
    return number;
  };

  private readonly text = (): string => {
    const length = this.number();
    this.at += length;
    return utf8.decode(this.bytes.subarray(this.at - length, this.at));
  };

  private readonly name = () => this.names[this.number() - 1] ?? "";
  private readonly operation = () => this.operations[this.number()] as TracedOperation;
  private readonly handle = () => this.handles[this.number() - 1] ?? this.sources.handle(null);

  private list<T>(readItem: () => T): T[] {
    const items = new Array<T>(this.number());
    for (let i = 0; i < items.length; i++) items[i] = readItem();
    return items;
  }

  /** Each item begins with a number that is not 0. */
  private listUntilZero<T>(readItem: (first: number) => T): T[] {
    const items: T[] = [];
    for (let first = this.number(); first !== 0; first = this.number()) items.push(readItem(first));
    // An array that was pushed to has room to spare.
    return items.slice();
  }

  private place(): RawPlace {
    const file = this.names[this.number() - 1];
    const line = this.number();
    const column = this.number();
    return file === undefined ? null : [file, line, column];
  }

  private describeOperation(): void {
    const id = this.number();
    const name = this.name();
    const { file, line, column } = this.sources.place(this.place());
    const op: TracedOperation = { id, name, file, line, column };
    const parsedAt = this.number() ? this.sources.span(this.place(), this.place()) : null;
    if (parsedAt) op.parsedAt = parsedAt;
    // An array with wide gaps would become a hash table.
    while (this.operations.length < id) this.operations.push(undefined);
    this.operations[id] = op;
  }

  private readonly splice = (): TextSplice => [this.number(), this.number(), this.text()];

  private readonly edit = (node: number): TraceEdit => {
    const link = this.number();
    const form = this.number();
    if (form === sameText) return [node, link];
    return [node, link, form === wholeText ? this.text() : this.listUntilZero(this.splice)];
  };

  private readonly binding = (): Binding => {
    const kind = bindingKinds[this.number()] as Binding["kind"];
    const text = this.name();
    const { name, span } = this.handle();
    const op = this.operations[this.number()];
    if (!op) return name ? { name, kind, text, span } : { kind, text, span };
    return name ? { name, kind, text, span, op } : { kind, text, span, op };
  };

  private readonly call = (): CallbackCall => ({
    kind: this.number() ? "constraint" : "rewrite",
    name: this.name(),
    arguments: this.list(this.name),
    results: this.list(this.name),
    succeeded: this.number() !== 0,
  });

  private readonly loser = () => ({ name: this.name(), benefit: this.number() });
  private readonly replacement = () => ({ op: this.operation(), with: this.list(this.name) });

  /** `earlier` gets marks on the steps that this one undoes. */
  private step(earlier: Step[]): Step {
    const kind = this.name() as Step["kind"];
    const name = this.name();
    const pass = this.number();
    const root = this.operation();
    const replaced = this.list(this.replacement);
    const edits = this.listUntilZero(this.edit);
    const created = this.list(this.operation);
    const modified = this.list(this.operation);
    const erased = this.list(this.operation);
    const step: Step = { kind, name, root, created, replaced, modified, erased, edits };
    if (pass) step.pass = this.names[pass - 1] as string;
    const reach = this.number();
    if (reach > 0 && kind === "pass") step.innerSteps = reach;
    if (reach > 0 && kind === "rollback") {
      for (const undone of earlier.slice(-reach)) {
        if (undone.kind !== "rollback") undone.rolledBack = true;
      }
    }
    const isOfPattern = this.number() !== 0;
    if (!isOfPattern) return step;
    step.benefit = this.number();
    step.patternSpan = this.handle().span;
    step.bindings = this.list(this.binding);
    step.calls = this.list(this.call);
    step.alsoMatched = this.list(this.loser);
    return step;
  }

  trace(end: number): Required<Trace> {
    const root = this.number();
    const traceStart = { version: 2 as const, root, edits: this.listUntilZero(this.edit) };
    const steps: Step[] = [];
    while (this.at < end) steps.push(this.step(steps));
    return { steps, traceStart };
  }
}

export function decodeTrace(recording: Recording): Required<Trace> {
  return new Decoder(recording).trace(recording.tablesStart);
}
