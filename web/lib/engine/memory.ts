import { expectType } from "../diagnostics/errors.ts";

const scratchSize = 64 * 1024;
const largestScratchItem = 4 * 1024;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

interface Allocator {
  memory: { buffer: ArrayBuffer };
  malloc(size: number): number;
  free(address: number): void;
}

/** An instance's memory, with a stack for the arguments of calls, which nest through callbacks. */
export class Memory {
  /** The number of bytes or words that the last write wrote. */
  lastLength = 0;
  /** How much of the argument stack is in use. */
  top = 0;

  private byteView = new Uint8Array(0);
  private wordView = new Int32Array(0);
  private scratch = 0;
  private readonly large: { address: number; top: number }[] = [];

  constructor(private allocator: Allocator) {}

  /** Separate from the constructor: initialising the instance already needs to write to memory. */
  reserveScratch(): void {
    this.scratch = this.allocator.malloc(scratchSize);
  }

  detach(): void {
    const memory = { buffer: new ArrayBuffer(0) };
    this.allocator = { memory, malloc: () => 0, free: () => {} };
    this.byteView = new Uint8Array(0);
    this.wordView = new Int32Array(0);
  }

  /** Growing the memory empties the old views. */
  private get bytes(): Uint8Array {
    if (this.byteView.length === 0) this.byteView = new Uint8Array(this.allocator.memory.buffer);
    return this.byteView;
  }

  private get words(): Int32Array {
    if (this.wordView.length === 0) this.wordView = new Int32Array(this.allocator.memory.buffer);
    return this.wordView;
  }

  private allocate(size: number): number {
    const top = this.top;
    if (size <= largestScratchItem && top < scratchSize / 2) {
      this.top += (size + 8) & ~7;
      return this.scratch + top;
    }
    const address = this.allocator.malloc(size + 1);
    this.large.push({ address, top });
    this.top += 8;
    return address;
  }

  release(top: number): void {
    this.top = top;
    if (this.large.length === 0) return;
    for (let last = this.large.at(-1); last && last.top >= top; last = this.large.at(-1)) {
      this.allocator.free(last.address);
      this.large.pop();
    }
  }

  /** The bytes are followed by a NUL, which MLIR's lexers need. */
  writeBytes(bytes: Uint8Array): number {
    const address = this.allocate(bytes.length);
    this.bytes.set(bytes, address);
    this.bytes[address + bytes.length] = 0;
    this.lastLength = bytes.length;
    return address;
  }

  writeString(text: string): number {
    const room = expectType(text, "string", "this argument").length * 3;
    if (room > largestScratchItem) return this.writeBytes(encoder.encode(text));
    const address = this.allocate(room);
    this.lastLength = encoder.encodeInto(
      text,
      this.bytes.subarray(address, address + room),
    ).written;
    this.bytes[address + this.lastLength] = 0;
    return address;
  }

  allocateWords(count: number): number {
    this.lastLength = count;
    return this.allocate(count * 4);
  }

  writeWords(words: readonly number[]): number {
    const address = this.allocateWords(words.length);
    for (let i = 0; i < words.length; i++) this.setWord(address + 4 * i, words[i] as number);
    return address;
  }

  word(address: number): number {
    // Nearly every call reads a word, so the view is checked only when it gives none.
    return this.wordView[address >> 2] ?? this.words[address >> 2] ?? 0;
  }

  wordsAt(address: number, count: number): number[] {
    const { words } = this;
    const copy = new Array<number>(count);
    for (let i = 0; i < count; i++) copy[i] = words[(address >> 2) + i] ?? 0;
    return copy;
  }

  bytesAt(address: number, length: number): Uint8Array<ArrayBuffer> {
    return this.bytes.slice(address, address + length);
  }

  stringAt(address: number, length: number): string {
    return decoder.decode(this.bytes.subarray(address, address + length));
  }

  setWord(address: number, value: number): void {
    this.words[address >> 2] = value;
  }
}
