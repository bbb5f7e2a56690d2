import { type Diagnostic, noteAt, nowhere } from "../diagnostics/diagnostic.ts";
import { EngineError, MLIRError } from "../diagnostics/errors.ts";
import { type RawDiagnostic, Sources } from "../diagnostics/sources.ts";
import type { Context } from "../ir/context.ts";
import { loadEngineModule } from "./assets.ts";
import { Core } from "./core.generated.ts";
import { Marshaller, type RawExports } from "./marshaller.ts";
import { Memory } from "./memory.ts";
import type { Kind, Reference } from "./references.ts";
import { Exit, SystemCalls } from "./system-calls.ts";
import { Trampoline } from "./trampoline.ts";

const largestStackFrame = 64 * 1024;

/** What an engine needs from the layer above it. */
export interface EngineClient {
  context: Context;
  wrap(kind: Kind, id: number): Reference;
  onDiagnostic(diagnostic: Diagnostic): void;
}

/** One wasm instance. */
export class Engine {
  readonly sources = new Sources();
  readonly trampoline = new Trampoline(this);
  core!: Core;
  marshaller!: Marshaller;
  memory!: Memory;
  /** Once set, every call throws this. */
  failure: Error | undefined;

  private module!: WebAssembly.Module;
  private readonly system = new SystemCalls(() => this.memory);

  constructor(readonly client: EngineClient) {}

  async start(): Promise<void> {
    this.module = await loadEngineModule();
    this.attach(await WebAssembly.instantiate(this.module, this.imports()));
  }

  /** Starts a second instance at once, for work that may end it. Nothing of it may be wrapped. */
  spawn(): Engine {
    const spare = new Engine(this.client);
    spare.module = this.module;
    spare.attach(new WebAssembly.Instance(this.module, spare.imports()));
    return spare;
  }

  private imports(): WebAssembly.Imports {
    const imports: Record<string, WebAssembly.ModuleImports> = {};
    for (const { module: from, name } of WebAssembly.Module.imports(this.module)) {
      imports[from] ??= {};
      imports[from][name] = this.system.importFor(name);
    }
    imports.host = {
      invoke: this.trampoline.invoke,
      readInclude: this.trampoline.readInclude,
      outOfMemory: () => {
        throw new EngineError("memory", "the engine ran out of memory; its limit is 2 GiB");
      },
    };
    return imports;
  }

  private attach(instance: WebAssembly.Instance): void {
    const raw: RawExports = instance.exports;
    this.memory = new Memory(raw);
    raw._initialize();
    this.memory.reserveScratch();
    this.marshaller = new Marshaller(this, raw, this.memory);
    this.core = new Core(this.marshaller);
  }

  /** Ends the engine, and lets go of its memory even while its objects are still held. */
  stop(failure: Error): void {
    this.failure ??= failure;
    this.marshaller.detach();
  }

  private classify(cause: unknown): EngineError {
    if (cause instanceof EngineError) return cause;
    const output = this.system.takeOutput();
    if (/out of memory|allocation failed/i.test(output)) {
      return new EngineError("memory", "the engine ran out of memory; its limit is 2 GiB");
    }
    if (cause instanceof Exit || output.includes("LLVM ERROR")) {
      const reason = output.replace("LLVM ERROR: ", "") || this.lastWords();
      return new EngineError("fatal", `MLIR gave up: ${reason}`);
    }
    if (/call stack|too much recursion/i.test(String(cause)) || this.isOwnStackSpent()) {
      const message =
        "the stack overflowed: something is nested too deeply or contains itself, such as a " +
        "chain of aliases, an affine expression, a struct, or a script's recursion";
      return new EngineError("stack", message, { cause });
    }
    return new EngineError("trap", `the engine crashed, which is a bug: ${cause}`, { cause });
  }

  /** C's stack grows down towards address 0, and a frame below that traps like any bad access. */
  private isOwnStackSpent(): boolean {
    return this.marshaller.raw.emscripten_stack_get_current() < largestStackFrame;
  }

  /** What was reported just before an `exit`, which leaves the core able to say so. */
  private lastWords(): string {
    const reported = this.core.labDiagnosticsTake() as RawDiagnostic[];
    return reported.map(({ message }) => message).join("; ");
  }

  die(cause: unknown): Error {
    const failure = this.failure ?? this.classify(cause);
    this.stop(failure);
    return failure;
  }

  private takeDiagnostics(): Diagnostic[] {
    return this.sources.diagnostics(this.core.labDiagnosticsTake() as RawDiagnostic[]);
  }

  takeError(): MLIRError {
    const diagnostics = this.takeDiagnostics();
    // Bad pass options are explained only on standard error.
    const output = this.system.takeOutput();
    if (output) diagnostics.at(-1)?.notes.push(noteAt(nowhere, output));
    return new MLIRError(diagnostics, this.trampoline.takeCause());
  }

  deliverDiagnostics(): void {
    for (const diagnostic of this.takeDiagnostics()) this.client.onDiagnostic(diagnostic);
  }
}
