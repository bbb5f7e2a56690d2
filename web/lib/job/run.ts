import { describeDialects } from "../definitions/dialect-reference.ts";
import { type Diagnostic, errorAt, nowhere, type Place } from "../diagnostics/diagnostic.ts";
import { describeThrown, EngineError, MLIRError, refusal } from "../diagnostics/errors.ts";
import { isCanonicalization } from "../drivers/canonicalizations.ts";
import { checkRewrite } from "../evaluation/check-rewrite.ts";
import { evaluate, signaturesOf } from "../evaluation/evaluate.ts";
import { EvaluationError } from "../evaluation/execution.ts";
import { diagnosticsOfCheck } from "../evaluation/verdicts.ts";
import { Context } from "../ir/context.ts";
import { Module } from "../ir/module.ts";
import { readDeclines } from "../patterns/declines.ts";
import { explain } from "../patterns/explain.ts";
import { type FrozenRewritePatternSet, RewritePatternSet } from "../patterns/pattern-set.ts";
import { PDLModule } from "../patterns/pdl-module.ts";
import { pdllAsCpp } from "../patterns/pdll-source.ts";
import { readInclude } from "../tablegen/includes.ts";
import { type RawDecline, recordTrace } from "../trace/recording.ts";
import type { Trace } from "../trace/steps.ts";
import { checkJob } from "./check-job.ts";
import { engineFor } from "./engine-choice.ts";
import type { Job, JobHost, JobResult, Script } from "./job.ts";
import { conversionErrorIn, converts, JobConversion } from "./job-conversion.ts";
import { includesOf, loadDialectsOf } from "./job-dialects.ts";
import { JobPipeline } from "./job-pipeline.ts";
import { KeptStep } from "./kept-step.ts";
import { rewriteAsAsked } from "./rewriting.ts";
import { type ScriptHost, ScriptLoader } from "./script/loader.ts";

const codesOfFailures = {
  stack: "stack-overflow",
  memory: "out-of-memory",
  fatal: "engine-stopped",
  trap: "engine-stopped",
} as const;

function readFileOf(job: Job, host: JobHost, path: string, from: string): string | undefined {
  return readInclude(job.includes ?? {}, path) ?? host.readFile?.(path, from);
}

/** One job, in a context of its own. */
export class JobRun {
  readonly result: JobResult = { status: "ok", output: "", diagnostics: [] };
  protected readonly pdl: PDLModule;
  protected readonly patterns: RewritePatternSet;
  protected readonly conversion: JobConversion;
  private readonly pipeline: JobPipeline;
  private readonly scripts: ScriptLoader;
  protected module: Module | undefined;
  private declines: RawDecline[] = [];
  /** A check needs the steps, even if the result is not to have them. */
  private trace: Trace = {};
  /** The text that is being worked on, for an error that has no place of its own. */
  private file = "";

  constructor(
    protected readonly job: Job,
    private readonly host: JobHost,
    protected readonly ctx: Context,
    importOwnModule: ScriptHost["importOwnModule"],
  ) {
    ctx.attachDiagnosticHandler((diagnostic) => this.result.diagnostics.push(diagnostic));
    this.pdl = new PDLModule(Module.create(ctx));
    this.patterns = new RewritePatternSet(ctx).addPDL(this.pdl);
    this.conversion = new JobConversion(ctx, job.options ?? {});
    this.pipeline = new JobPipeline(job, host, ctx, this.result);
    this.scripts = new ScriptLoader(ctx.engine.sources, {
      read: (path) => readFileOf(job, host, path, job.fileNames?.script ?? "<script>"),
      report: (diagnostic) => this.result.diagnostics.push(diagnostic),
      importOwnModule,
      importMeta: host.importMeta?.bind(host),
      importPackage: host.importPackage?.bind(host),
    });
  }

  protected begin(fileName: string | undefined, role: string): { fileName: string } {
    this.file = fileName ?? `<${role}>`;
    return { fileName: this.file };
  }

  protected loadDialects(): void {
    this.result.diagnostics.push(
      ...loadDialectsOf(this.job, this.host, this.ctx, (name, role) => this.begin(name, role)),
    );
  }

  protected async runScript(text: string): Promise<void> {
    const { ctx, pdl, patterns } = this;
    const { fileName } = this.begin(this.job.fileNames?.script, "script");
    const main = await this.scripts.runMain(ctx.engine.sources.add(text, fileName, "script"));
    if (typeof main === "function") {
      const { target, typeConverter } = this.conversion;
      await (main as Script)({ ctx, pdl, patterns, conversion: { target, typeConverter } });
    } else if (text.replace(/\/\/[^\n]*|\/\*.*?\*\//gs, "").trim() !== "") {
      throw refusal(
        "script-without-main",
        "a script needs 'export default function ({ ctx, pdl, patterns }) {...}'",
      );
    }
  }

  protected readPatterns(): void {
    const { job, ctx } = this;
    const options = this.begin(job.fileNames?.patterns, "patterns");
    if (job.patterns === undefined) return;
    const including = { ...options, includes: includesOf(job, this.host, options.fileName) };
    const readers = {
      pdl: (text: string) => PDLModule.parse(ctx, text, options),
      pdll: (text: string) => PDLModule.parsePDLL(ctx, text, including),
      drr: (text: string) => PDLModule.parseDRR(ctx, text, including),
    };
    this.pdl.takePatternsOf(readers[job.patternLanguage ?? "pdl"](job.patterns));
    this.result.patterns = this.pdl.patterns;
  }

  private patternsAsCpp(): string {
    const { job, host, ctx, file: fileName } = this;
    if (job.patternLanguage !== "pdll") {
      throw refusal("conflicting-options", "only PDLL can become C++, as with mlir-pdll");
    }
    const includes = includesOf(job, host, fileName);
    return pdllAsCpp(ctx, job.patterns ?? "", { fileName, includes });
  }

  protected rewrite(module: Module, patterns: FrozenRewritePatternSet): void {
    const { job, result } = this;
    const work = () => {
      const converged = rewriteAsAsked(job, module, patterns, {
        hasPatterns: !this.patterns.isEmpty,
        areCanonicalizations: [this.pdl, this.patterns].some((one) =>
          isCanonicalization(this.ctx, one),
        ),
        conversion: this.conversion,
        passes: this.pipeline,
        report: (diagnostic) => result.diagnostics.push(diagnostic),
      });
      if (!converged) result.status = "not-converged";
    };
    const opensPasses = job.options?.tracePasses;
    const keepDeclines = (declines: RawDecline[]) => {
      this.declines = declines;
    };
    const watching = { opensPasses, onDeclines: this.explainsPasses ? keepDeclines : undefined };
    if (job.options?.trace || opensPasses || job.explain) this.trace = result;
    if (this.trace === result || job.check === true)
      recordTrace(module.operation, this.trace, work, watching);
    else work();
  }

  private get explainsPasses(): boolean {
    const { explain, pipeline, options, patterns } = this.job;
    if (!explain || !pipeline?.trim()) return false;
    return options?.tracePasses ?? (patterns === undefined && this.patterns.isEmpty);
  }

  /** What comes before a failure or a loop can still be looked at. */
  private rewriteToExplain(module: Module, patterns: FrozenRewritePatternSet): void {
    try {
      this.rewrite(module, patterns);
    } catch (error) {
      if (!(error instanceof MLIRError)) throw error;
      this.fail(error);
    }
  }

  private explainInput(module: Module, patterns: FrozenRewritePatternSet): void {
    const { result } = this;
    const own = explain(module, patterns, { sourceNames: true });
    if (this.explainsPasses) {
      result.output = module.toString();
      this.rewriteToExplain(module, patterns);
      this.module = undefined;
    }
    result.attempts = [...own, ...readDeclines(this.ctx.engine.sources, this.declines)];
  }

  private explainAt(step: number, module: Module, patterns: FrozenRewritePatternSet): void {
    const { result } = this;
    const kept = new KeptStep(this.ctx, step);
    this.rewriteToExplain(module, patterns);
    const count = result.steps?.length ?? 0;
    if (step > count)
      throw refusal("no-such-step", `there is no step ${step}: the job has ${count}`);
    const end = (result.steps ?? []).findIndex(({ kind, pass }) => kind === "commit" && !pass);
    if (
      converts(this.job.options ?? {}) &&
      step > 0 &&
      (end < 0 ? this.conversion.report === undefined : step <= end)
    ) {
      throw refusal(
        "no-such-step",
        `step ${step} is in the middle of a conversion, where patterns cannot be explained; the conversion's tree says what was tried`,
      );
    }
    this.module = undefined;
    const { fileName } = this.begin(undefined, `step ${step}`);
    const earlier = kept.take(result, this.declines, fileName);
    result.output = earlier.text;
    result.attempts = [
      ...(earlier.module ? explain(earlier.module, patterns) : []),
      ...readDeclines(this.ctx.engine.sources, earlier.declines),
    ];
  }

  private check(after: Module): void {
    const { job, result, ctx } = this;
    const before =
      typeof job.check === "object"
        ? Module.parse(ctx, job.check.against, this.begin(undefined, "reference"))
        : Module.parse(ctx, job.ir, this.begin(job.fileNames?.ir, "input"));
    // What the job's patterns do can be judged by what its passes make of both sides.
    const lowering =
      this.patterns.isEmpty || job.options?.pipelineOnly ? undefined : this.pipeline.lower;
    result.check = checkRewrite(before, after, { lowering, trace: this.trace });
    const withLine = (diagnostic: Diagnostic) => ctx.engine.sources.withSourceLine(diagnostic);
    for (const diagnostic of diagnosticsOfCheck(result.check)) {
      result.diagnostics.push(withLine({ ...diagnostic, notes: diagnostic.notes.map(withLine) }));
    }
    if (result.check.verdict !== "differs") return;
    if (result.status === "not-converged") result.converged = false;
    result.status = "error";
  }

  private execute(module: Module, original: Module): void {
    const { job, result } = this;
    try {
      result.execution = evaluate(module, {
        ...(typeof job.exec === "object" && job.exec),
        original,
      });
    } catch (error) {
      if (error instanceof EvaluationError) result.execution = error.execution;
      throw error;
    }
  }

  private async work(): Promise<void> {
    const { job, result } = this;
    this.begin(undefined, "pipeline");
    this.pipeline.followCommand();
    this.loadDialects();
    if (job.script !== undefined) await this.runScript(job.script);
    if (job.emit) {
      this.readPatterns();
      if (job.emit === "cpp") result.output = this.patternsAsCpp();
      else result.output = job.emit === "pdl" ? this.pdl.toString() : this.pdl.toPDLInterp();
      return;
    }

    const module = Module.parse(this.ctx, job.ir, this.begin(job.fileNames?.ir, "input"));
    this.module = module;
    const original = job.exec ? module.clone() : undefined;
    if (original) result.functions = signaturesOf(original);
    this.readPatterns();
    this.conversion.prepare(this.pdl);
    const patterns = this.patterns.freeze();
    this.begin(job.fileNames?.ir, "input");
    if (typeof job.explain === "object") this.explainAt(job.explain.step, module, patterns);
    else if (job.explain) this.explainInput(module, patterns);
    else this.rewrite(module, patterns);
    if (job.check && !job.explain) this.check(module);
    if (original && result.status !== "error") this.execute(module, original);
  }

  private diagnosticsOf(error: unknown): Diagnostic[] {
    if (error instanceof MLIRError) return error.diagnostics;
    if (error instanceof EngineError) {
      const { sources } = this.ctx.engine;
      const place = error.culprit?.place ?? nowhere;
      return [
        sources.withSourceLine(errorAt(codesOfFailures[error.failure], place, error.message)),
      ];
    }
    const culprit = this.module ? "mlir-lab, through a bug of its own," : "the script";
    const code = this.module ? "internal-error" : "script-threw";
    return [errorAt(code, nowhere, `${culprit} threw ${describeThrown(error)}`)];
  }

  protected fail(error: unknown): void {
    const isBug =
      error instanceof EngineError
        ? error.failure === "trap" && !error.culprit
        : !(error instanceof MLIRError) && this.module !== undefined;
    this.result.status = isBug ? "crashed" : "error";
    if (error instanceof EngineError && this.module) this.result.output = error.lastValidIR ?? "";
    const failed = conversionErrorIn(error);
    if (failed) this.result.conversion = failed.conversion;
    // The error of a pass has only the first line of what its conversion says.
    if (failed && failed !== error) this.fail(failed);
    const origin = error instanceof MLIRError && "cause" in error ? error.cause : error;
    const start: Place = { file: this.file, line: 1, column: 1 };
    for (const diagnostic of this.diagnosticsOf(error)) {
      const isError = diagnostic.severity === "error";
      const placed = isError ? this.scripts.places.addPlace(diagnostic, origin) : diagnostic;
      const needsPlace = isError && placed.line === 0 && this.file !== "";
      this.result.diagnostics.push(needsPlace ? { ...placed, ...start } : placed);
    }
  }

  async run(): Promise<void> {
    await this.work().catch((error: unknown) => this.fail(error));
    if (this.job.describeDialects) this.result.dialects = describeDialects(this.ctx);
    if (this.conversion.report) this.result.conversion ??= this.conversion.report;
    try {
      if (this.module && !this.ctx.isDisposed) {
        this.result.output = this.module.toString(this.pipeline.printOptions);
      }
    } catch (error) {
      this.fail(error);
    }
  }
}

export async function runJob(
  job: Job,
  host: JobHost,
  importOwnModule: ScriptHost["importOwnModule"],
): Promise<JobResult> {
  checkJob(job);
  const { allowUnregisteredDialects } = job.options ?? {};
  const engine = engineFor(job, (path, from) => readFileOf(job, host, path, from));
  const ctx = await Context.create({ allowUnregisteredDialects, engine });
  try {
    const jobRun = new JobRun(job, host, ctx, importOwnModule);
    await jobRun.run();
    return jobRun.result;
  } finally {
    ctx.dispose();
  }
}
