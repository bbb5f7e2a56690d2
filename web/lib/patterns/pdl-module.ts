import "../definitions/context-members.ts";
import { describeValue, expectOptions, expectType, refusal } from "../diagnostics/errors.ts";
import type { SourceText } from "../diagnostics/source-text.ts";
import type { Callback } from "../engine/trampoline.ts";
import type { IntegerAttr, StringAttr } from "../ir/builtin-attributes.ts";
import type { Context } from "../ir/context.ts";
import { coreOf } from "../ir/core-of.ts";
import { Module, type ParseOptions } from "../ir/module.ts";
import { readTableGen, type TableGenOptions } from "../tablegen/reader.ts";
import {
  adaptConstraint,
  adaptRewriteFunction,
  type ConstraintFunction,
  type ConversionTraits,
  type PDLArgument,
  type RewriteFunction,
} from "./callbacks.ts";
import { type PatternFunctionEntry, translateRules } from "./drr/rules.ts";
import { type FrozenRewritePatternSet, RewritePatternSet } from "./pattern-set.ts";
import { compilePDLL, type PDLLOptions } from "./pdll-source.ts";

export type { PDLLOptions };

export interface PatternInfo {
  /** A pattern without a name is called by its position: "#1". */
  name: string;
  benefit: number;
}

/** PDL patterns, and the JavaScript functions that they call. */
export class PDLModule implements Disposable {
  /** @internal */
  readonly functions: PatternFunctionEntry[] = [];
  /** For the C++ in rules that is understood. */
  private builtins: PatternFunctionEntry[] = [];
  /** @internal */
  conversion: ConversionTraits | undefined;
  private definitions: Module;

  /** The module stays usable: it is read, not changed, each time that the patterns are frozen. */
  constructor(module: Module) {
    if (!(module instanceof Module)) {
      throw new TypeError(`expected a Module, not ${describeValue(module)}; see PDLModule.parse`);
    }
    this.definitions = module;
  }

  static parse(context: Context, text: string, options: ParseOptions = {}): PDLModule {
    const core = coreOf(context);
    expectOptions(options, ["fileName"], "PDLModule.parse");
    const source = context.engine.sources.add(text, options.fileName, "patterns");
    return new PDLModule(
      Module.adopt(context, [source], () => core.labPDLParse(source.text, source.name)),
    );
  }

  /** Compiles PDLL with upstream's compiler. */
  static parsePDLL(context: Context, text: string, options: PDLLOptions = {}): PDLModule {
    const core = coreOf(context);
    expectOptions(options, ["fileName", "includes"], "PDLModule.parsePDLL");
    const compile = (source: SourceText, used: SourceText[]) =>
      Module.adopt(context, used, () => core.labPDLLCompile(source.text, source.name));
    return new PDLModule(compilePDLL(context, text, options, compile));
  }

  /** Reads the declarative rewrite rules of a `.td` file, and loads the dialects that it defines. */
  static parseDRR(context: Context, text: string, options: TableGenOptions = {}): PDLModule {
    coreOf(context);
    const file = readTableGen(context.engine, text, options, "patterns");
    context.ownDialects.load(file, { mustDefine: false });
    context.ownDialects.settle();
    const rules = translateRules(context, file);
    const module = PDLModule.parse(context, rules.text, { fileName: `<PDL of ${file.name}>` });
    module.builtins = rules.functions;
    return module;
  }

  /** @internal A function that is registered goes before a built-in one of its name. */
  get allFunctions(): PatternFunctionEntry[] {
    const isTaken = ({ name, isConstraint }: PatternFunctionEntry) =>
      this.functions.some((other) => other.name === name && other.isConstraint === isConstraint);
    return [...this.functions, ...this.builtins.filter((one) => !isTaken(one))];
  }

  get context(): Context {
    return this.definitions.context;
  }

  /** The `pdl.pattern` ops. For PDLL, these are what its compiler generated. */
  get module(): Module {
    return this.definitions;
  }

  /** @internal A job's script registers its functions before the patterns are read. */
  takePatternsOf(other: PDLModule): void {
    const { core } = this.context;
    for (const op of this.module.body) core.labCloneOperation(other.module.body, null, op);
    this.definitions = other.module;
    this.builtins = other.builtins;
  }

  /** The patterns with their effective benefits. In PDLL a pattern that states none has 0. */
  get patterns(): PatternInfo[] {
    return this.module.body.operations
      .filter((op) => op.name === "pdl.pattern")
      .map(({ attributes }, index) => ({
        name: (attributes.get("sym_name") as StringAttr | undefined)?.value ?? `#${index + 1}`,
        benefit: Number((attributes.get("benefit") as IntegerAttr).value),
      }));
  }

  private register(name: string, isConstraint: boolean, callback: Callback): this {
    expectType(name, "string", "the function's name");
    if (
      this.functions.some((other) => other.name === name && other.isConstraint === isConstraint)
    ) {
      const kind = isConstraint ? "constraint" : "rewrite function";
      throw refusal(
        { code: "already-registered", data: { name } },
        `a ${kind} named '${name}' is already registered`,
      );
    }
    this.functions.push({ name, isConstraint, callback });
    return this;
  }

  /** Provides `pdl.apply_native_rewrite "name"`, `rewrite ... with "name"`, or a PDLL `Rewrite name(...);`. */
  registerRewriteFunction<Arguments extends unknown[] = PDLArgument[]>(
    name: string,
    rewrite: RewriteFunction<Arguments>,
  ): this {
    expectType(rewrite, "function", `rewrite function '${name}'`);
    const callback = adaptRewriteFunction(this.context, rewrite as unknown as RewriteFunction);
    return this.register(name, false, callback);
  }

  /** Provides `pdl.apply_native_constraint "name"`, or a PDLL `Constraint name(...);`. */
  registerConstraintFunction<Arguments extends unknown[] = PDLArgument[]>(
    name: string,
    constraint: ConstraintFunction<Arguments>,
  ): this {
    expectType(constraint, "function", `constraint '${name}'`);
    const callback = adaptConstraint(this.context, constraint as unknown as ConstraintFunction);
    return this.register(name, true, callback);
  }

  /** Checks and compiles the patterns, with the functions registered so far. */
  freeze(): FrozenRewritePatternSet {
    return new RewritePatternSet(this.context).addPDL(this).freeze();
  }

  /** The pdl_interp that upstream lowers the patterns to. */
  toPDLInterp(): string {
    const { context } = this;
    const lowered = Module.adopt(context, [], () =>
      context.core.labPDLLower(this.module.operation),
    );
    const text = lowered.toString();
    lowered.dispose();
    return text;
  }

  toString(): string {
    return this.module.toString();
  }

  /** Frees the module. Sets that were frozen from it keep working. */
  dispose(): void {
    this.module.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
