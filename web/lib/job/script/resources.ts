import { describeThrown, describeValue } from "../../diagnostics/errors.ts";

type Method = (this: unknown) => unknown;

/** A block's `using` declarations, also in engines that have neither those nor `DisposableStack`. */
export class Resources {
  private readonly held: { value: unknown; dispose: Method; isAwaited: boolean }[] = [];
  private failure: { error: unknown } | undefined;

  use<T>(value: T, isAwaited: boolean): T {
    if (value === null || value === undefined) return value;
    const methods = value as Record<symbol, unknown>;
    const dispose = (isAwaited ? methods[Symbol.asyncDispose] : null) ?? methods[Symbol.dispose];
    if (typeof dispose !== "function") {
      const method = isAwaited ? "asyncDispose" : "dispose";
      throw new TypeError(`${describeValue(value)} has no [Symbol.${method}] method for 'using'`);
    }
    this.held.push({ value, dispose: dispose as Method, isAwaited });
    return value;
  }

  fail(error: unknown): void {
    const earlier = this.failure;
    this.failure = { error: earlier ? suppressing(error, earlier.error) : error };
  }

  dispose(): void {
    for (const { value, dispose } of this.held.reverse()) {
      try {
        dispose.call(value);
      } catch (error) {
        this.fail(error);
      }
    }
    if (this.failure) throw this.failure.error;
  }

  async disposeAsync(): Promise<void> {
    for (const { value, dispose, isAwaited } of this.held.reverse()) {
      try {
        const result = dispose.call(value);
        if (isAwaited) await result;
      } catch (error) {
        this.fail(error);
      }
    }
    if (this.failure) throw this.failure.error;
  }
}

function suppressing(error: unknown, suppressed: unknown): Error {
  const message = `${describeThrown(error)}, while disposing after ${describeThrown(suppressed)}`;
  if (typeof SuppressedError === "function") return new SuppressedError(error, suppressed, message);
  return Object.assign(new Error(message), { name: "SuppressedError", error, suppressed });
}
