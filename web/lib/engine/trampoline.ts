import { describeThrown, describeValue, EngineError, MLIRError } from "../diagnostics/errors.ts";
import type { Engine } from "./engine.ts";
import { Kind, type Reference } from "./references.ts";

/** As MlirPDLValueKind in wasm/capi/Rewrite.h. */
export enum PDLKind {
  Attribute,
  Operation,
  Type,
  TypeRange,
  Value,
  ValueRange,
}

const elementKinds = [Kind.Attribute, Kind.Operation, Kind.Type, Kind.Type, Kind.Value, Kind.Value];

/** As HostAnswer in wasm/core/boundary/host.h. */
enum Answer {
  No,
  Yes,
  Failed,
}

/** Returns false to say no. Before it returns true, it hands its results to the core. */
export type Callback = (args: (Reference | Reference[])[], resultKinds: PDLKind[]) => boolean;

/** A pass may do nearly all that other code may. A reader, such as a model, changes nothing. */
export type Role = "pattern" | "reader" | "pass";

/** The callback returned something that it must not. The message completes "function 'f' ...". */
export class WrongResult extends Error {}

export function wrongResult(returned: unknown, expected: string): WrongResult {
  if (returned instanceof Promise) {
    // Nobody will wait for it, and its rejection would end the process.
    returned.catch(() => {});
    return new WrongResult("returned a Promise; a callback cannot be async");
  }
  return new WrongResult(`returned ${describeValue(returned)}, but must return ${expected}`);
}

function describeFailure(error: unknown): string {
  if (error instanceof WrongResult) return error.message;
  if (error instanceof MLIRError) {
    return `failed: ${error.diagnostics.find(({ severity }) => severity === "error")?.message}`;
  }
  return `threw ${describeThrown(error)}`;
}

/** The core's calls into JavaScript. No exception unwinds through an engine that is still alive. */
export class Trampoline {
  /** Reads the files that PDLL includes, while it is being compiled. */
  includeReader: ((path: string) => string | undefined) | undefined;

  private readonly callbacks = new Map<number, { callback: Callback; role: Role }>();
  private running: Role | undefined;
  private lastId = 0;
  private thrown: ErrorOptions | undefined;

  constructor(private readonly engine: Engine) {}

  /** Whether the engine is waiting for JavaScript to return. */
  get isActive(): boolean {
    return this.running !== undefined;
  }

  /** The same, unless it waits for a pass. */
  get isInCallback(): boolean {
    return this.isActive && this.running !== "pass";
  }

  add(callback: Callback, role: Role = "pattern"): number {
    this.callbacks.set(++this.lastId, { callback, role });
    return this.lastId;
  }

  remove(id: number): void {
    this.callbacks.delete(id);
  }

  /** Returns what the last callback threw, if it threw. */
  takeCause(): ErrorOptions | undefined {
    const thrown = this.thrown;
    this.thrown = undefined;
    return thrown;
  }

  private decode(words: number[]): (Reference | Reference[])[] {
    const { marshaller } = this.engine;
    const args: (Reference | Reference[])[] = [];
    for (let at = 0; at < words.length; ) {
      const kind = words[at++] as PDLKind;
      const count = words[at++] as number;
      // An optional attribute that is not there comes as 0.
      const wrap = (id: number) =>
        (id ? marshaller.wrap(elementKinds[kind] as Kind, id) : undefined) as Reference;
      const isRange = kind === PDLKind.TypeRange || kind === PDLKind.ValueRange;
      args.push(isRange ? words.slice(at, at + count).map(wrap) : wrap(words[at] as number));
      at += count;
    }
    return args;
  }

  private guard<T>(role: Role, work: () => T, onError: (error: unknown) => T): T {
    const outer = this.running;
    // Cleaning up after a failure verifies and prints, which must not lose the failure's cause.
    const earlier = role === "pattern" ? undefined : this.thrown;
    this.thrown = undefined;
    this.running = role;
    let result: T;
    try {
      result = work();
      this.thrown = earlier;
    } catch (error) {
      result = onError(error);
      this.thrown = error instanceof WrongResult ? undefined : { cause: error };
    } finally {
      this.running = outer;
    }
    // The callback may have caught the error that ended the engine, whose frames must not resume.
    if (this.engine.failure instanceof EngineError) throw this.engine.failure;
    return result;
  }

  readonly invoke = (id: number, args: number, words: number, kinds: number, results: number) => {
    const { memory, core } = this.engine;
    const { callback, role } = this.callbacks.get(id) as { callback: Callback; role: Role };
    return this.guard(
      role,
      () =>
        callback(this.decode(memory.wordsAt(args, words)), memory.wordsAt(kinds, results))
          ? Answer.Yes
          : Answer.No,
      (error) => {
        core.labCallbackFail(describeFailure(error));
        return Answer.Failed;
      },
    );
  };

  /** A reader that throws counts as one that lacks the file; the error becomes the `cause`. */
  readonly readInclude = (address: number, length: number): void => {
    const { memory, core } = this.engine;
    this.guard(
      "pattern",
      () => {
        const text = this.includeReader?.(memory.stringAt(address, length));
        if (text !== undefined) core.labProvideInclude(text);
      },
      () => {},
    );
  };
}
