import {
  describeValue,
  EngineError,
  expectArray,
  expectType,
  MLIRError,
  refusal,
} from "../diagnostics/errors.ts";
import type { Engine } from "./engine.ts";
import type { Memory } from "./memory.ts";
import { Kind, Reference, type Referents, slotOf } from "./references.ts";

/** The instance's exports. Only generated code, which knows their signatures, calls them. */
// biome-ignore lint/suspicious/noExplicitAny: see above
export type RawExports = any;

const anyPending = 1;
const errorPending = 2;

/** Carries values across one call into the core. Its methods are what core.generated.ts is made of. */
export class Marshaller {
  private readonly flagsAddress: number;
  private readonly bySlot: Reference[] = [];
  /** Reading the `id` of objects of so many classes is slow. */
  private readonly handleBySlot: number[] = [];
  private readonly interned = new Map<number, Reference>();
  private readonly identifiers = new Map<string, number>();
  private readonly names = new Map<number, string>();

  constructor(
    private readonly engine: Engine,
    public raw: RawExports,
    private readonly memory: Memory,
  ) {
    this.flagsAddress = raw.labDiagnosticsFlagAddress();
  }

  detach(): void {
    this.raw = undefined;
    this.memory.detach();
  }

  enter(): number {
    if (this.engine.failure) throw this.engine.failure;
    return this.memory.top;
  }

  /** A wrong argument is found before the core is entered. Anything else came out of the core. */
  abort(error: unknown, mark: number): unknown {
    if (!(error instanceof TypeError || error instanceof MLIRError)) return this.engine.die(error);
    this.memory.release(mark);
    return error;
  }

  leave(mark: number): void {
    this.memory.release(mark);
    if (this.memory.word(this.flagsAddress) & errorPending) throw this.engine.takeError();
  }

  /** Warnings go out only once the result has been read, as their handlers may call the core. */
  finish<T>(result: T): T {
    if (this.memory.word(this.flagsAddress) & anyPending) this.engine.deliverDiagnostics();
    return result;
  }

  get lastLength(): number {
    return this.memory.lastLength;
  }

  idOf(kind: Kind, reference: unknown): number {
    if (!(reference instanceof Reference) || reference.referenceKind !== kind) {
      const article = /^[AIO]/.test(Kind[kind]) ? "an" : "a";
      throw new TypeError(`expected ${article} ${Kind[kind]}, not ${describeValue(reference)}`);
    }
    // Another instance's pointer would look valid in this one.
    if (reference.context !== this.engine.client.context) {
      throw refusal(
        "other-context",
        `this ${Kind[kind]} belongs to another context; make it in this one`,
      );
    }
    return reference.id;
  }

  /** Gives the same object for the same thing, so that `===` works. Locations are not kept. */
  wrap<K extends Kind>(kind: K, id: number): Referents[K] {
    if (id === 0) throw new EngineError("trap", `the core returned no ${Kind[kind]} and no error`);
    const reference = kind <= Kind.Value ? this.wrapHandle(kind, id) : this.wrapPointer(kind, id);
    return reference as Referents[K];
  }

  private wrapHandle(kind: Kind, handle: number): Reference {
    const slot = slotOf(handle);
    if (this.handleBySlot[slot] !== handle) {
      const reference = this.engine.client.wrap(kind, handle);
      this.bySlot[slot] = reference;
      this.handleBySlot[slot] = handle;
    }
    return this.bySlot[slot] as Reference;
  }

  private wrapPointer(kind: Kind, pointer: number): Reference {
    const known = this.interned.get(pointer);
    if (known?.referenceKind === kind) return known;
    const reference = this.engine.client.wrap(kind, pointer);
    if (kind !== Kind.Location) this.interned.set(pointer, reference);
    return reference;
  }

  identifierFor(name: string): number {
    let id = this.identifiers.get(name);
    if (id === undefined) {
      const address = this.memory.writeString(expectType(name, "string", "a name"));
      id = this.raw.mlirIdentifierGet(address, this.memory.lastLength) as number;
      this.identifiers.set(name, id);
    }
    return id;
  }

  nameOf(id: number): string {
    let name = this.names.get(id);
    if (name === undefined) {
      name = this.readString(this.raw.mlirIdentifierStr(id));
      this.names.set(id, name);
    }
    return name;
  }

  writeString(text: string): number {
    return this.memory.writeString(text);
  }

  writeWords(words: readonly number[]): number {
    return this.memory.writeWords(words);
  }

  writeBytes(bytes: Uint8Array): number {
    return this.memory.writeBytes(bytes);
  }

  /** The numbers must be whole. */
  writeSizes(sizes: readonly number[]): number {
    const address = this.writeBytes(new Uint8Array(BigInt64Array.from(sizes, BigInt).buffer));
    this.memory.lastLength = sizes.length;
    return address;
  }

  writeNames(names: readonly string[]): number {
    const { length } = names;
    const address = this.memory.allocateWords(length);
    for (let i = 0; i < length; i++) {
      this.memory.setWord(address + 4 * i, this.identifierFor(names[i] as string));
    }
    this.memory.lastLength = length;
    return address;
  }

  writeList(kind: Kind, references: readonly unknown[]): number {
    if (!Array.isArray(references)) expectArray(references, `a list of ${Kind[kind]}s`);
    const { length } = references;
    const address = this.memory.allocateWords(length);
    for (let i = 0; i < length; i++) {
      this.memory.setWord(address + 4 * i, this.idOf(kind, references[i]));
    }
    return address;
  }

  readString(span: number): string {
    return this.memory.stringAt(this.memory.word(span), this.memory.word(span + 4));
  }

  readJson(span: number): unknown {
    return JSON.parse(this.readString(span));
  }

  readWords(span: number): number[] {
    return this.memory.wordsAt(this.memory.word(span), this.memory.word(span + 4));
  }

  readBytes(span: number, bytesPerElement = 1): Uint8Array<ArrayBuffer> {
    const { memory } = this;
    return memory.bytesAt(memory.word(span), memory.word(span + 4) * bytesPerElement);
  }

  readSizes(span: number): number[] {
    return Array.from(new BigInt64Array(this.readBytes(span, 8).buffer), Number);
  }

  readNames(span: number): string[] {
    return this.readWords(span).map((id) => this.nameOf(id));
  }

  readList<K extends Kind>(kind: K, span: number): Referents[K][] {
    const { memory } = this;
    // A literal is made fastest, and most ops have one result.
    if (memory.word(span + 4) === 1) return [this.wrap(kind, memory.word(memory.word(span)))];
    // All ids are read first: making an object may call the core, which reuses the list's storage.
    const list: unknown[] = this.readWords(span);
    for (let i = 0; i < list.length; i++) list[i] = this.wrap(kind, list[i] as number);
    return list as Referents[K][];
  }
}
