import { type Diagnostic, noteAt, nowhere } from "../diagnostics/diagnostic.ts";
import { EngineError, MLIRError, refusal } from "../diagnostics/errors.ts";
import { type RawDiagnostic, type RawPlace, Sources } from "../diagnostics/sources.ts";
import { type EngineName, loadEngineModule } from "./assets.ts";
import { Core } from "./core.generated.ts";
import { type Host, Instance } from "./instance.ts";
import { Marshaller } from "./marshaller.ts";
import { Memory } from "./memory.ts";
import type { Kind, Reference, Referents } from "./references.ts";
import { Exit, SystemCalls } from "./system-calls.ts";
import { Trampoline } from "./trampoline.ts";

const largestStackFrame = 64 * 1024;

class OutOfMemory extends Error {}

interface RawCulprit {
  name: string;
  at: RawPlace;
}

/** An engine that has failed may fail again, and the first failure is the one to report. */
function askTheDying<T>(question: () => T): T | undefined {
  try {
    return question();
  } catch {
    return undefined;
  }
}

/** What an engine needs from the layer above it. */
export interface EngineClient {
  context: Referents["context"];
  wrap(kind: Kind, id: number): Reference;
  onDiagnostic(diagnostic: Diagnostic): void;
}

/** One wasm instance, from its start to its end. */
export class Engine {
  readonly sources = new Sources();
  readonly trampoline = new Trampoline(this);
  core!: Core;
  marshaller!: Marshaller;
  memory!: Memory;
  /** Once set, every call throws this. */
  failure: Error | undefined;

  private module!: WebAssembly.Module;
  private instance: Instance | undefined;
  readonly system = new SystemCalls(() => this.memory);

  constructor(readonly client: EngineClient) {}

  async start(name: EngineName): Promise<void> {
    this.module = await loadEngineModule(name);
    this.attach(await Instance.take(this.module, this.host));
  }

  /** Starts a second instance at once, for work that may end it. Nothing of it may be wrapped. */
  spawn(onDiagnostic = this.client.onDiagnostic): Engine {
    const spare = new Engine({ ...this.client, onDiagnostic });
    spare.module = this.module;
    spare.attach(Instance.takeAtOnce(this.module, spare.host));
    return spare;
  }

  private readonly host: Host = (name) => {
    if (name === "invoke" || name === "readInclude") return this.trampoline[name];
    if (name !== "outOfMemory") return this.system.importFor(name);
    return () => {
      throw new OutOfMemory();
    };
  };

  private attach(instance: Instance): void {
    const { raw } = instance;
    this.instance = instance;
    this.memory = new Memory(raw);
    raw._initialize();
    this.memory.reserveScratch();
    this.marshaller = new Marshaller(this, raw, this.memory);
    this.core = new Core(this.marshaller);
  }

  /** Ends the engine, and lets go of its memory even while its objects are still held. */
  private stop(failure: Error): void {
    this.failure ??= failure;
    this.marshaller.detach();
    this.instance = undefined;
  }

  /** Its instance may then serve another engine, unless this one has failed. */
  dispose(): void {
    if (!this.failure) this.instance?.release();
    this.stop(refusal("expired-object", "the context was disposed"));
  }

  private classify(
    cause: unknown,
    output: string,
    culprit: string | undefined,
    reported: Diagnostic[],
  ): EngineError {
    const inside = culprit ? ` in ${culprit}` : "";
    if (cause instanceof OutOfMemory || /out of memory|allocation failed/i.test(output)) {
      return new EngineError("memory", `the engine ran out of memory${inside}; its limit is 2 GiB`);
    }
    if (cause instanceof Exit || output.includes("LLVM ERROR")) {
      const reason =
        output.replace("LLVM ERROR: ", "") ||
        reported
          .flatMap((one) => [one, ...one.notes])
          .map(({ message }) => message)
          .join("; ");
      return new EngineError("fatal", `MLIR gave up${inside}: ${reason}`);
    }
    if (/call stack|too much recursion/i.test(String(cause)) || this.isOwnStackSpent()) {
      const message =
        `the stack overflowed${inside}: something is nested too deeply or contains itself, such ` +
        "as a chain of aliases, an affine expression, a struct, or a script's recursion";
      return new EngineError("stack", message, { cause });
    }
    const what = culprit ? `MLIR 19 crashed${inside}` : "the engine crashed, which is a bug";
    return new EngineError("trap", `${what}: ${output || cause}`, { cause });
  }

  private examine(cause: unknown): EngineError {
    const { raw } = this.marshaller;
    const output = this.system.takeOutput();
    askTheDying(() => raw.labPostMortemRetrace());
    const culprit = askTheDying(
      () => this.marshaller.readJson(raw.labPostMortemFindCulprit()) as RawCulprit | null,
    );
    const reported = (cause instanceof Exit && askTheDying(() => this.takeDiagnostics())) || [];
    const failure = this.classify(cause, output, culprit?.name, reported);
    failure.reported = reported;
    if (culprit) failure.culprit = { name: culprit.name, place: this.sources.place(culprit.at) };
    // No callback may run from here on.
    this.failure = failure;
    failure.lastValidIR =
      askTheDying(() => this.marshaller.readString(raw.labPostMortemPrintValidIR())) || undefined;
    return failure;
  }

  /** C's stack grows down towards address 0, and a frame below that traps like any bad access. */
  private isOwnStackSpent(): boolean {
    return this.marshaller.raw.emscripten_stack_get_current() < largestStackFrame;
  }

  die(cause: unknown): Error {
    const failure = this.failure ?? (cause instanceof EngineError ? cause : this.examine(cause));
    this.stop(failure);
    return failure;
  }

  private takeDiagnostics(): Diagnostic[] {
    return this.sources.diagnostics(this.core.labDiagnosticsTake() as RawDiagnostic[]);
  }

  takeError(): MLIRError {
    const diagnostics = this.takeDiagnostics();
    // Bad pass options are explained only on standard error, each time that they are tried.
    const [output] = this.system.takeOutput().split("\n");
    if (output) diagnostics.at(-1)?.notes.push(noteAt(nowhere, output.replace(/^: /, "")));
    return new MLIRError(diagnostics, this.trampoline.takeCause());
  }

  deliverDiagnostics(): void {
    for (const diagnostic of this.takeDiagnostics()) this.client.onDiagnostic(diagnostic);
  }
}
