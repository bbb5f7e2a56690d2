import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { expectOneOf, expectOptions, expectType, refusal } from "../diagnostics/errors.ts";
import { formatDiagnostic } from "../diagnostics/format.ts";
import { type EngineName, engineNames } from "../engine/assets.ts";
import type { Core } from "../engine/core.generated.ts";
import { Engine } from "../engine/engine.ts";
import { fromCore, type Kind } from "../engine/references.ts";
import type { AffineExpr } from "./affine-expr.ts";
import type { AffineMap } from "./affine-map.ts";
import type { Attribute } from "./attribute.ts";
import {
  type AttributeBuilder,
  type AttributeBuilderKey,
  AttributeBuilders,
} from "./attribute-builders.ts";
import type { Block } from "./block.ts";
import { addParts, contextHooks } from "./extensions.ts";
import type { IntegerSet } from "./integer-set.ts";
import type { Location } from "./location.ts";
import type { Operation } from "./operation.ts";
import { ParsedTexts } from "./parsed-texts.ts";
import type { Region } from "./region.ts";
import type { Type } from "./type.ts";
import type { Value } from "./value.ts";
import { wrapReference } from "./wrapping.ts";

declare module "../engine/references.ts" {
  interface Referents {
    context: Context;
    [Kind.Operation]: Operation;
    [Kind.Region]: Region;
    [Kind.Block]: Block;
    [Kind.Value]: Value;
    [Kind.Type]: Type;
    [Kind.Attribute]: Attribute;
    [Kind.Location]: Location;
    [Kind.AffineExpr]: AffineExpr;
    [Kind.AffineMap]: AffineMap;
    [Kind.IntegerSet]: IntegerSet;
  }
}

export interface ContextOptions {
  /** Accept ops, types and attributes of dialects that nobody has defined. Default: false. */
  allowUnregisteredDialects?: boolean | undefined;
  /** "full" adds the vector, index and transform dialects and upstream's lowerings. Default: "small". */
  engine?: EngineName | undefined;
}

/** Return false to pass the diagnostic on to the handler that was attached before. */
export type DiagnosticHandler = (diagnostic: Diagnostic) => unknown;

/** An MLIR context, in a WebAssembly instance of its own. Nothing is shared between contexts. */
export class Context implements Disposable {
  /** @internal */
  readonly engine: Engine;
  /** @internal */
  core!: Core;
  /** @internal */
  readonly texts = new ParsedTexts(this);
  /** @internal */
  readonly attributeBuilders = new AttributeBuilders(this);
  private handlers: { handler: DiagnosticHandler }[] = [];

  private constructor(
    proof: typeof fromCore,
    /** The engine that it runs in. */
    readonly engineName: EngineName,
  ) {
    if (proof !== fromCore) throw new TypeError("make a context with 'await Context.create()'");
    this.engine = new Engine({
      context: this,
      wrap: (kind, id) => wrapReference(this, kind, id),
      onDiagnostic: (diagnostic) => this.handle(diagnostic),
    });
    addParts(this);
  }

  static async create(options: ContextOptions = {}): Promise<Context> {
    expectOptions(
      options,
      ["allowUnregisteredDialects", "engine", ...Object.keys(contextHooks.options)],
      "Context.create",
    );
    const { allowUnregisteredDialects = false, engine = "small" } = options;
    expectOneOf(engine, engineNames, "engine");
    const context = new Context(fromCore, engine);
    await context.engine.start(engine);
    context.core = context.engine.core;
    context.core.labContextCreate(allowUnregisteredDialects);
    for (const apply of Object.values(contextHooks.options)) apply(context, options);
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
   * Has `builder` turn plain values into attributes. `kind` is an attribute's name in ODS
   * ("I64Attr"), the class of the value, or, where any attribute may stand, its `typeof`.
   */
  registerAttributeBuilder<Plain>(
    kind: AttributeBuilderKey<Plain>,
    builder: AttributeBuilder<Plain>,
  ): void {
    this.attributeBuilders.register(kind, builder as AttributeBuilder<unknown>);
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

  /** How much WebAssembly memory the context has taken, in bytes. It never shrinks. */
  get memorySize(): number {
    return this.isDisposed ? 0 : this.core.labMemoryGetEnd();
  }

  /** Frees the context and everything in it. Disposing twice does nothing. */
  dispose(): void {
    if (this.engine.trampoline.isActive) {
      throw refusal("context-busy", "cannot dispose of a context from one of its callbacks");
    }
    this.engine.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
