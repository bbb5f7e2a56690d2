import { BuildingContext } from "../building/building-context.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { expectOptions, expectType, MLIRError } from "../diagnostics/errors.ts";
import { formatDiagnostic } from "../diagnostics/format.ts";
import type { Core } from "../engine/core.generated.ts";
import { Engine } from "../engine/engine.ts";
import { fromCore } from "../engine/references.ts";
import { Module, type ParseOptions } from "./module.ts";
import { wrapReference } from "./wrapping.ts";

export interface ContextOptions {
  /** Accept ops, types and attributes of dialects that nobody has defined. Default: false. */
  allowUnregisteredDialects?: boolean | undefined;
}

/** Return false to pass the diagnostic on to the handler that was attached before. */
export type DiagnosticHandler = (diagnostic: Diagnostic) => unknown;

/** An MLIR context, in a WebAssembly instance of its own. Nothing is shared between contexts. */
export class Context extends BuildingContext implements Disposable {
  /** @internal */
  readonly engine: Engine;
  /** @internal */
  core!: Core;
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
    expectOptions(options, ["allowUnregisteredDialects"], "Context.create");
    const context = new Context(fromCore);
    await context.engine.start();
    context.core = context.engine.core;
    context.core.labContextCreate(options.allowUnregisteredDialects ?? false);
    return context;
  }

  get allowUnregisteredDialects(): boolean {
    return this.core.mlirContextGetAllowUnregisteredDialects();
  }

  /** The names of the dialects that are loaded, or that will be on first use. */
  get dialectNames(): string[] {
    return this.core.labContextGetDialectNames().sort();
  }

  /** The names of the ops of the dialects that are loaded. */
  get operationNames(): string[] {
    return this.core.labContextGetOperationNames();
  }

  /** Loads a dialect now. Parsing, building and patterns load the dialects that they name anyway. */
  loadDialect(name: string): void {
    this.core.labContextLoadDialect(name);
  }

  /** Loads every `irdl.dialect` in the text or module. If that fails, none of them is loaded. */
  loadIRDL(definitions: string | Module, options: ParseOptions = {}): void {
    if (definitions instanceof Module) {
      this.core.labLoadIRDL(definitions.operation);
      return;
    }
    if (this.engine.trampoline.isInCallback) {
      throw new MLIRError("cannot load a dialect while patterns are being applied");
    }
    const module = Module.parseAs("dialect", this, definitions, options);
    try {
      this.core.labLoadIRDL(module.operation);
    } finally {
      module.dispose();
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
    if (this.engine.trampoline.isInCallback) {
      throw new MLIRError("cannot dispose of a context from one of its callbacks");
    }
    this.engine.stop(new MLIRError("the context was disposed"));
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
