import { BuildingContext } from "../building/building-context.ts";
import type { DialectRegistry } from "../definitions/dialect-registry.ts";
import { IRDLDialects } from "../definitions/irdl-dialects.ts";
import { Registrations } from "../definitions/registrations.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { expectOptions, expectType, refusal } from "../diagnostics/errors.ts";
import { formatDiagnostic } from "../diagnostics/format.ts";
import { checkPassName, type PassFunction } from "../drivers/passes.ts";
import type { Core } from "../engine/core.generated.ts";
import { Engine } from "../engine/engine.ts";
import { fromCore } from "../engine/references.ts";
import { Module, type ParseOptions } from "./module.ts";
import { wrapReference } from "./wrapping.ts";

export interface ContextOptions {
  /** Accept ops, types and attributes of dialects that nobody has defined. Default: false. */
  allowUnregisteredDialects?: boolean | undefined;
  /** Dialects to load on first use, and interface models to attach when their dialects load. */
  registry?: DialectRegistry | undefined;
}

/** Return false to pass the diagnostic on to the handler that was attached before. */
export type DiagnosticHandler = (diagnostic: Diagnostic) => unknown;

/** An MLIR context, in a WebAssembly instance of its own. Nothing is shared between contexts. */
export class Context extends BuildingContext implements Disposable {
  /** @internal */
  readonly engine: Engine;
  /** @internal */
  core!: Core;
  /** @internal */
  readonly registrations = new Registrations(this);
  /** @internal */
  readonly irdl = new IRDLDialects(this);
  /** @internal */
  readonly passes = new Map<string, PassFunction>();
  private handlers: { handler: DiagnosticHandler }[] = [];

  private constructor(proof: typeof fromCore) {
    super();
    if (proof !== fromCore) throw new TypeError("make a context with 'await Context.create()'");
    this.engine = new Engine({
      context: this,
      wrap: (kind, id) => wrapReference(this, kind, id),
      onDiagnostic: (diagnostic) => this.handle(diagnostic),
    });
  }

  static async create(options: ContextOptions = {}): Promise<Context> {
    expectOptions(options, ["allowUnregisteredDialects", "registry"], "Context.create");
    const { allowUnregisteredDialects = false, registry } = options;
    const context = new Context(fromCore);
    await context.engine.start();
    context.core = context.engine.core;
    context.core.labContextCreate(allowUnregisteredDialects);
    if (registry !== undefined) context.appendDialectRegistry(registry);
    return context;
  }

  get allowUnregisteredDialects(): boolean {
    return this.core.mlirContextGetAllowUnregisteredDialects();
  }

  set allowUnregisteredDialects(allow: boolean) {
    expectType(allow, "boolean", "allowUnregisteredDialects");
    this.core.labContextSetAllowUnregisteredDialects(allow);
  }

  /** The names of the dialects that are loaded, or that will be on first use. */
  get dialectNames(): string[] {
    return this.core.labContextGetDialectNames().sort();
  }

  get loadedDialectNames(): string[] {
    return this.dialectNames.filter((name) => this.core.mlirContextIsLoadedDialect(name));
  }

  /** The names of the ops of the dialects that are loaded. */
  get operationNames(): string[] {
    return this.core.labContextGetOperationNames();
  }

  /** Whether some dialect defines an op of this name. Asking loads that dialect. */
  isRegisteredOperation(name: string): boolean {
    return this.core.labContextIsRegisteredOperation(name);
  }

  /** Loads a dialect now. Parsing, building and patterns load the dialects that they name anyway. */
  loadDialect(name: string): void {
    if (this.core.mlirContextIsLoadedDialect(name)) return;
    if (this.engine.trampoline.isInCallback) this.core.labContextCheckMayChange("load a dialect");
    this.core.labContextLoadDialect(name);
  }

  loadAllAvailableDialects(): void {
    for (const name of this.dialectNames) this.loadDialect(name);
  }

  /**
   * Takes over what the registry holds now. What this context has been given before is ignored, so
   * a registry that has grown can be appended again.
   */
  appendDialectRegistry(registry: DialectRegistry): void {
    this.registrations.append(registry);
  }

  /** Makes a pass known by `name` in the text of every pipeline of this context. */
  registerPass(name: string, pass: PassFunction): void {
    expectType(pass, "function", "a pass");
    this.passes.set(checkPassName(this, name, this.passes), pass);
  }

  /**
   * Loads every `irdl.dialect` in the text or module, which may hold a program too. If that fails,
   * none of them is loaded.
   */
  loadIRDL(definitions: string | Module, options: ParseOptions = {}): void {
    if (definitions instanceof Module) {
      this.irdl.loadModule(definitions);
    } else {
      this.irdl.loadText(definitions, options);
    }
  }

  /**
   * Sends warnings and remarks to `handler`, and returns a function that detaches it. Those that no
   * handler takes go to `console.warn`. Errors are thrown, with any warnings of the same call.
   */
  attachDiagnosticHandler(handler: DiagnosticHandler): () => void {
    const entry = { handler: expectType(handler, "function", "a diagnostic handler") };
    this.handlers = [entry, ...this.handlers];
    return () => {
      this.handlers = this.handlers.filter((other) => other !== entry);
    };
  }

  private handle(diagnostic: Diagnostic): void {
    if (this.handlers.every(({ handler }) => handler(diagnostic) === false)) {
      console.warn(formatDiagnostic(diagnostic));
    }
  }

  /** True after `dispose`, and after an `EngineError`. */
  get isDisposed(): boolean {
    return this.engine.failure !== undefined;
  }

  /** The size of the context's WebAssembly memory, in bytes. It never shrinks. */
  get memorySize(): number {
    return this.engine.memory.size;
  }

  /** Frees the context and everything in it. Disposing twice does nothing. */
  dispose(): void {
    if (this.engine.trampoline.isActive) {
      throw refusal("context-busy", "cannot dispose of a context from one of its callbacks");
    }
    this.engine.stop(refusal("expired-object", "the context was disposed"));
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
