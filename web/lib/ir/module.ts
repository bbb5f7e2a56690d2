import { describeValue, expectOptions } from "../diagnostics/errors.ts";
import { decodeSource, type SourceText } from "../diagnostics/source-text.ts";
import type { Block } from "./block.ts";
import { isBytecode, readBytecode } from "./bytecode.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";
import { contextHooks } from "./extensions.ts";
import { type LocationOption, locationIn } from "./location.ts";
import { Operation, type PrintOptions } from "./operation.ts";

export interface ParseOptions {
  /** The file name that locations and diagnostics give. */
  fileName?: string | undefined;
}

/** A top-level `builtin.module`. It lives until it or its context is disposed of. */
export class Module implements Disposable {
  private constructor(
    readonly operation: Operation,
    private readonly sources: SourceText[],
  ) {}

  /**
   * Parses and verifies MLIR text, or the bytes of a file of text or bytecode. Unless that is a
   * single module, it is put into one. An `irdl.dialect` that the text also uses is loaded first.
   */
  static parse(context: Context, source: string | Uint8Array, options: ParseOptions = {}): Module {
    expectOptions(options, ["fileName"], "parsing");
    const core = coreOf(context);
    const file = options.fileName ?? "<input>";
    if (source instanceof Uint8Array && isBytecode(source)) {
      return new Module(readBytecode(context, source, file), []);
    }
    const text = source instanceof Uint8Array ? decodeSource(file, source) : source;
    const added = context.engine.sources.add(text, options.fileName, "input");
    return Module.adopt(context, [added], () => {
      contextHooks.beforeParsing?.(context, added);
      return core.labModuleParse(added.text, added.name);
    });
  }

  static create(context: Context, options: LocationOption = {}): Module {
    const location = locationIn(context, options, "Module.create");
    return new Module(coreOf(context).labModuleCreate(location), []);
  }

  /** @internal Keeps `sources`, which `make` may add to, for as long as the module lives. */
  static adopt(context: Context, sources: SourceText[], make: () => Operation): Module {
    try {
      return new Module(make(), sources);
    } catch (error) {
      for (const source of sources) context.engine.sources.remove(source);
      throw error;
    }
  }

  get context(): Context {
    return this.operation.context;
  }

  get body(): Block {
    return this.operation.regions[0]?.blocks[0] as Block;
  }

  /** A deep copy, which lives until it is disposed of itself. */
  clone(): Module {
    return new Module(this.context.core.labModuleClone(this.operation), []);
  }

  toString(options?: PrintOptions): string {
    return this.operation.toString(options);
  }

  /** Frees the module. What JavaScript holds of it becomes invalid. Disposing twice does nothing. */
  dispose(): void {
    if (this.operation.isValid) this.context.core.labModuleDestroy(this.operation);
    for (const source of this.sources) this.context.engine.sources.remove(source);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** @internal */
export function operationOf(target: Module | Operation): Operation {
  if (target instanceof Module) return target.operation;
  if (target instanceof Operation) return target;
  throw new TypeError(`expected a Module or an Operation, not ${describeValue(target)}`);
}
