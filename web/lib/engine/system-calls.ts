import type { Memory } from "./memory.ts";

const notSupported = 52;
const longestOutput = 10_000;

const standardOutput = 1;
const decoder = new TextDecoder();

export type Stream = "stdout" | "stderr";
export type OutputListener = (stream: Stream, bytes: Uint8Array) => void;

/** The little of WASI that MLIR uses. There are no files. */
export class SystemCalls {
  /** Gets what the engine writes. Without one that is kept for messages, as a fatal error always is. */
  listener: OutputListener | undefined;
  private output = "";

  constructor(private readonly memory: () => Memory) {}

  withListener<T>(listener: OutputListener | undefined, work: () => T): T {
    const outer = this.listener;
    this.listener = listener;
    try {
      return work();
    } finally {
      this.listener = outer;
    }
  }

  takeOutput(): string {
    const output = this.output.trim();
    this.output = "";
    return output;
  }

  private hear(file: number, bytes: Uint8Array): void {
    const stream = file === standardOutput ? "stdout" : "stderr";
    const isLastWord =
      stream === "stderr" && decoder.decode(bytes.subarray(0, 11)) === "LLVM ERROR:";
    if (this.listener && !isLastWord) this.listener(stream, bytes);
    else if (this.output.length < longestOutput) this.output += decoder.decode(bytes);
  }

  private write(file: number, vectors: number, count: number, writtenAddress: number): number {
    const memory = this.memory();
    let written = 0;
    for (let i = 0; i < count; i++) {
      const [address = 0, length = 0] = memory.wordsAt(vectors + i * 8, 2);
      if (length > 0) this.hear(file, memory.bytesAt(address, length));
      written += length;
    }
    memory.setWord(writtenAddress, written);
    return 0;
  }

  private zero(...addresses: number[]): number {
    for (const address of addresses) this.memory().setWord(address, 0);
    return 0;
  }

  importFor(name: string): (...args: number[]) => number {
    switch (name) {
      case "fd_write":
        return (file = 0, vectors = 0, count = 0, written = 0) =>
          this.write(file, vectors, count, written);
      case "environ_sizes_get":
        return (count = 0, size = 0) => this.zero(count, size);
      case "clock_time_get":
        return (_clock, _precision, time = 0) => this.zero(time, time + 4);
      case "environ_get":
      case "random_get":
        return () => 0;
      case "proc_exit":
        return () => {
          throw new Exit();
        };
      default:
        return () => (name.startsWith("__syscall") ? -notSupported : notSupported);
    }
  }
}

/** Upstream has called `exit`, as TableGen does after a fatal error. */
export class Exit extends Error {}
