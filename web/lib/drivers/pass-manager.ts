import "../definitions/context-members.ts";
import { errorAt } from "../diagnostics/diagnostic.ts";
import { expectOptions, expectType, MLIRError } from "../diagnostics/errors.ts";
import type { Callback } from "../engine/trampoline.ts";
import type { Attribute } from "../ir/attribute.ts";
import type { Context } from "../ir/context.ts";
import { coreOf } from "../ir/core-of.ts";
import { type Module, operationOf } from "../ir/module.ts";
import type { Operation } from "../ir/operation.ts";
import { withCanonicalizations } from "./canonicalizations.ts";
import { type IRDump, type IRPrintingOptions, irPrinter } from "./ir-printing.ts";
import {
  declareOptions,
  type PassOptionDeclarations,
  type PassOptionValues,
  spellPass,
} from "./pass-options.ts";
import { remarkingOnOutput } from "./pass-output.ts";
import { type PassRunOptions, type PassRunResult, runPasses } from "./pass-run.ts";
import { adaptPasses, type DefinedPass, nameForPass, type PassFunction } from "./passes.ts";
import { budgetOf } from "./pattern-drivers.ts";

/** @internal */
export const pipelineFile = "<pipeline>";

export interface PassOptions<Declared = PassOptionDeclarations> {
  /** The name in the pipeline's text, in traces and in messages. Default: the function's name. */
  name?: string | undefined;
  /** The options that the pass takes. It runs with their defaults, unless it is added by name. */
  options?: Declared | undefined;
}

function expectAnchor(anchor: string): string {
  if (/^[^\s(){},]+$/.test(expectType(anchor, "string", "the name of the op"))) return anchor;
  throw new RangeError(`'${anchor}' is not the name of an op, such as "func.func", or "any"`);
}

/** Makes a pipeline's text the source that its errors quote, and returns it as one line. */
function asSource(context: Context, pipeline: string): string {
  const line = expectType(pipeline, "string", "the pipeline").replace(/\s/g, " ");
  context.engine.sources.add(line, pipelineFile, "pipeline");
  return line;
}

function listPasses(passes: Map<string, DefinedPass>): [names: string[], defaults: Attribute[]] {
  return [[...passes.keys()], Array.from(passes.values(), ({ defaults }) => defaults)];
}

/** The passes that run on each op of one name. `PassManager.nest` makes one. */
export class OpPassManager {
  private readonly parts: (string | OpPassManager)[] = [];

  /** @internal `ownPasses` are the functions added anywhere in the pipeline. */
  constructor(
    readonly context: Context,
    /** The name of the op that the passes run on, or "any". */
    readonly anchor: string,
    private readonly ownPasses: Map<string, DefinedPass>,
  ) {
    coreOf(context);
    expectAnchor(anchor);
  }

  /** @internal */
  get passes(): Map<string, DefinedPass> {
    return new Map([...this.context.passes, ...this.ownPasses]);
  }

  /** @internal */
  get elements(): string {
    // Upstream cannot parse a nested pipeline that is empty.
    return this.parts
      .filter((part) => typeof part === "string" || part.elements !== "")
      .map((part) => (typeof part === "string" ? part : `${part.anchor}(${part.elements})`))
      .join(",");
  }

  private print(elements: string): string {
    const { core, engine } = this.context;
    // What upstream writes about a bad option belongs to the error.
    return engine.system.withListener(undefined, () =>
      core.labPipelinePrint(this.anchor, elements, ...listPasses(this.passes)),
    );
  }

  /** @internal */
  addText(elements: string): this {
    if (elements.trim() === "") return this;
    this.print(elements);
    this.parts.push(elements);
    return this;
  }

  /** Appends passes by their text, as in "canonicalize,func.func(cse)"; or one, with its options. */
  add(passes: string, values?: Partial<PassOptionValues>): this;
  /** Appends a function. */
  add<Declared extends PassOptionDeclarations = PassOptionDeclarations>(
    pass: PassFunction<PassOptionValues<Declared>>,
    options?: PassOptions<Declared>,
  ): this;
  add(pass: string | PassFunction<never>, options: object = {}): this {
    const { context, passes } = this;
    if (typeof pass !== "function") {
      const text = spellPass(
        expectType(pass, "string", "the pipeline"),
        options as PassOptionValues,
      );
      return this.addText(asSource(context, text));
    }
    expectOptions(options, ["name", "options"], "a pass");
    const { name: wanted, options: declared } = options as PassOptions;
    const defined = { run: pass, defaults: declareOptions(context, wanted ?? pass.name, declared) };
    const name = nameForPass(context, defined, wanted, passes);
    this.ownPasses.set(name, passes.get(name) ?? defined);
    this.parts.push(name);
    return this;
  }

  /** Appends, and returns, a pipeline for each op of this name directly inside the anchor. */
  nest(anchor: string): OpPassManager {
    const nested = new OpPassManager(this.context, anchor, this.ownPasses);
    this.parts.push(nested);
    return nested;
  }

  /** The pipeline with every option of every pass spelt out. */
  toString(): string {
    return this.print(this.elements);
  }
}

/** A pipeline of upstream's passes and of your own. The IR is verified after each. */
export class PassManager extends OpPassManager {
  private makeWatcher: (() => Callback) | undefined;

  constructor(context: Context, anchor = "any") {
    super(context, anchor, new Map());
  }

  /** Parses a pipeline as `mlir-opt --pass-pipeline` does: "builtin.module(canonicalize,cse)". */
  static parse(context: Context, pipeline: string): PassManager {
    coreOf(context);
    const line = asSource(context, pipeline);
    const [, head = "", anchor, inside = ""] = /^( *([^ (){},]+) *\()(.*)\) *$/s.exec(line) ?? [];
    if (!anchor) {
      const message = `wrap the pipeline in the op that it runs on, as in 'builtin.module(cse)'`;
      const start = { file: pipelineFile, line: 1, column: 1 };
      throw new MLIRError([
        context.engine.sources.withSourceLine(errorAt("invalid-pipeline", start, message)),
      ]);
    }
    // The padding keeps the columns of upstream's errors those of the whole pipeline.
    return new PassManager(context, anchor).addText(" ".repeat(head.length) + inside);
  }

  /** Hands the IR after each pass, or as `options` say, to `onDump`, in place of any earlier one. */
  enableIRPrinting(onDump: (dump: IRDump) => void, options: IRPrintingOptions = {}): this {
    this.makeWatcher = irPrinter(onDump, options);
    return this;
  }

  /**
   * Runs the passes. If one fails, the target still holds valid IR. `converged` is false if a pass
   * such as `canonicalize` had to be stopped.
   */
  run(target: Module | Operation, options: PassRunOptions = {}): PassRunResult {
    expectOptions(options, ["trace", "tracePasses", "explain", "maxRewrites"], "PassManager.run");
    const budget = budgetOf(options.maxRewrites);
    const op = operationOf(target);
    const { anchor, elements, passes } = this;
    const { core, engine } = this.context;
    const runner = engine.trampoline.add(adaptPasses(passes), "pass");
    const watcher = this.makeWatcher ? engine.trampoline.add(this.makeWatcher(), "reader") : 0;
    const runPipeline = () =>
      core.labPipelineRun(anchor, elements, ...listPasses(passes), runner, watcher, budget, op);
    try {
      return withCanonicalizations(this.context, () =>
        runPasses(op, options, () => remarkingOnOutput(engine, runPipeline)),
      );
    } finally {
      engine.trampoline.remove(runner);
      engine.trampoline.remove(watcher);
    }
  }
}
