import type { Memory } from "./memory.ts";

const notSupported = 52;
const longestOutput = 10_000;

/** The little of WASI that MLIR uses. There are no files; what it writes is kept for messages. */
export class SystemCalls {
  private output = "";

  constructor(private readonly memory: () => Memory) {}

  takeOutput(): string {
    const output = this.output.trim();
    this.output = "";
    return output;
  }

  private write(vectors: number, count: number, writtenAddress: number): number {
    const memory = this.memory();
    let written = 0;
    for (let i = 0; i < count; i++) {
      const [address = 0, length = 0] = memory.wordsAt(vectors + i * 8, 2);
      if (this.output.length < longestOutput) this.output += memory.stringAt(address, length);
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
        return (_file, vectors = 0, count = 0, written = 0) => this.write(vectors, count, written);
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
