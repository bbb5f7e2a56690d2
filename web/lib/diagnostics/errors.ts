import type { Coded } from "./codes.ts";
import { type Diagnostic, errorAt, nowhere, type Place } from "./diagnostic.ts";
import { formatDiagnostic } from "./format.ts";

/** MLIR, or a check in front of it, refused something. The context is still usable. */
export class MLIRError extends Error {
  override readonly name = "MLIRError";
  readonly diagnostics: Diagnostic[];

  /** If a callback threw, `options.cause` is what it threw. */
  constructor(diagnostics: Diagnostic[] | string, options?: ErrorOptions) {
    const isText = typeof diagnostics === "string";
    const all = isText ? [errorAt("user-reported", nowhere, diagnostics)] : diagnostics;
    const errors = all.filter(({ severity }) => severity === "error");
    super(
      errors
        .map(formatDiagnostic)
        .join("\n")
        .replace(/^error: /, ""),
      options,
    );
    this.diagnostics = all;
  }
}

/** An error that has no place. mlir-lab itself never makes one from a text alone. */
export function refusal(coded: Coded, message: string): MLIRError {
  return new MLIRError([errorAt(coded, nowhere, message)]);
}

/**
 * Why an engine stopped: it ran out of `stack` or `memory`, upstream gave up with a `fatal` error
 * of its own, or it hit a `trap`, which is a bug of upstream's or of ours.
 */
export type EngineFailure = "stack" | "memory" | "fatal" | "trap";

/** The engine of one context has stopped for good. Other contexts are not affected. */
export class EngineError extends Error {
  override readonly name = "EngineError";
  /** The verifier, folder, pattern or pass of upstream's that was running, and on what op. */
  culprit: { name: string; place: Place } | undefined;
  /** The last valid IR of the module that was being rewritten, if it could be saved. */
  lastValidIR: string | undefined;
  /** @internal What was reported just before an `exit`, which leaves the core able to say so. */
  reported: Diagnostic[] = [];

  constructor(
    readonly failure: EngineFailure,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Names a value in a message about a wrong argument or result. */
export function describeValue(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (typeof value === "string") return `the string ${JSON.stringify(value.slice(0, 60))}`;
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object") return `the ${typeof value} ${String(value)}`;
  const name = value.constructor?.name || "object";
  return `${/^[aeio]/i.test(name) ? "an" : "a"} ${name}`;
}

export function describeThrown(thrown: unknown): string {
  return thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : describeValue(thrown);
}

export function expectType<T>(value: T, type: "string" | "function" | "boolean", what: string): T {
  if (typeof value === type) return value;
  throw new TypeError(`${what} must be a ${type}, not ${describeValue(value)}`);
}

export function expectInteger(value: number, least: number, most: number, what: string): number {
  if (typeof value !== "number") {
    throw new TypeError(`${what} must be a number, not ${describeValue(value)}`);
  }
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  if (most < least) throw new RangeError(`${what} cannot be ${value}: there is none`);
  throw new RangeError(`${what} must be a whole number from ${least} to ${most}, not ${value}`);
}

export function expectArray<T>(value: readonly T[], what: string): readonly T[] {
  if (Array.isArray(value)) return value;
  throw new TypeError(`${what} must be an array, not ${describeValue(value)}`);
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function expectOptions(options: object, known: readonly string[], what: string): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError(`the options of ${what} must be an object, not ${describeValue(options)}`);
  }
  for (const key in options) {
    if (!known.includes(key)) {
      throw new TypeError(`${what} has no option '${key}'; it has ${known.join(", ")}`);
    }
  }
}

/** @internal Calls `read`, and says in the message of its error which argument is wrong. */
export function blaming<T>(name: string, op: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const prefix = `'${name}' of ${op}: `;
    if (error instanceof TypeError) throw new TypeError(prefix + error.message, { cause: error });
    if (error instanceof RangeError) throw new RangeError(prefix + error.message, { cause: error });
    throw error;
  }
}

export function expectOneOf(
  value: string | undefined,
  allowed: readonly string[],
  what: string,
): void {
  if (value === undefined || allowed.includes(value)) return;
  throw new RangeError(`${what} must be "${allowed.join('" or "')}", not ${JSON.stringify(value)}`);
}
