import { type Diagnostic, noteAt, nowhere } from "../diagnostics/diagnostic.ts";
import { MLIRError, refusal } from "../diagnostics/errors.ts";
import { isCanonicalization } from "../drivers/canonicalizations.ts";
import { PassManager } from "../drivers/pass-manager.ts";
import { soundBytecode } from "../ir/bytecode.ts";
import { Context } from "../ir/context.ts";
import { Module } from "../ir/module.ts";
import { printerFlags } from "../job/command/flags.ts";
import type { OptArguments } from "../job/command/opt-arguments.ts";
import type { Job } from "../job/job.ts";
import { offerFilesToPasses } from "../job/job-pipeline.ts";
import { JobRun } from "../job/run.ts";
import { importOwnModule } from "../own-modules.ts";
import type { FrozenRewritePatternSet } from "../patterns/pattern-set.ts";
import {
  besideUpstreamError,
  handToVerifier,
  linesOf,
  mustBeExpected,
} from "./chunk-diagnostics.ts";
import type { OptHost } from "./opt-host.ts";
import { asksForPipeline, checkPasses, preparePasses } from "./pass-flags.ts";

const newline = 0x0a;

/** The whole input, or a piece of a split one. Bytes are bytecode. */
export interface Chunk {
  name: string;
  source: string | Uint8Array;
}

/** `loc.emitError` in a pass or a pattern is the user's own diagnostic, where it was emitted. */
function withUserErrorFirst(error: unknown): unknown {
  const { cause } = error instanceof MLIRError ? error : {};
  const isEmitted = ({ code, line }: Diagnostic) => code === "user-reported" && line > 0;
  return cause instanceof MLIRError && cause.diagnostics.some(isEmitted) ? cause : error;
}

/** As in mlir-opt, each chunk has a context of its own. */
export class ChunkRun extends JobRun implements Disposable {
  private frozen: FrozenRewritePatternSet | undefined;

  private constructor(
    private readonly args: OptArguments,
    job: Job,
    private readonly out: OptHost,
    ctx: Context,
  ) {
    super(job, out, ctx, importOwnModule);
  }

  static async create(args: OptArguments, job: Job, host: OptHost): Promise<ChunkRun> {
    const allowUnregisteredDialects = args.isOn("allow-unregistered-dialect");
    const ctx = await Context.create({ allowUnregisteredDialects, engine: "full" });
    return new ChunkRun(args, { ...job, ir: "" }, host, ctx);
  }

  [Symbol.dispose](): void {
    this.ctx.dispose();
  }

  get dialectNames(): string[] {
    return this.ctx.dialectNames;
  }

  /** Loads what the flags name. Its warnings are alike for all chunks, so only one `tells` them. */
  async setUp(tells: boolean): Promise<boolean> {
    const { args, job, ctx, result } = this;
    try {
      this.loadDialects();
      if (job.script !== undefined) await this.runScript(job.script);
      this.readPatterns();
      this.conversion.prepare(this.pdl);
      this.frozen = this.patterns.freeze();
      this.begin("", "flags");
      checkPasses(args, ctx);
      for (const name of args.among(printerFlags)) {
        ctx.core.labToolSetPrinterFlag(name, args.text(name) ?? "");
      }
    } catch (error) {
      this.fail(error);
    }
    const said = result.diagnostics.splice(0);
    if (tells || result.status !== "ok") this.out.write("stderr", linesOf(said));
    return result.status === "ok";
  }

  private read({ name, source }: Chunk): Module {
    const { args, ctx } = this;
    const how = [!args.isOn("no-implicit-module"), args.isOn("run-reproducer")] as const;
    if (typeof source === "string") {
      const added = ctx.engine.sources.add(source, name, "input");
      return Module.adopt(ctx, [], () => ctx.core.labToolParse(added.text, name, ...how));
    }
    // The warnings of that trial are about what it drops, and this reading keeps.
    soundBytecode(ctx, source, name, () => {});
    return Module.adopt(ctx, [], () => ctx.core.labToolReadBytecode(source, name, ...how));
  }

  /** Another context reads it back, where the names of resources are not taken. */
  private async verifyRoundTrip(module: Module): Promise<void> {
    const whole = { generic: true, debugInfo: true };
    const reference = module.toString(whole);
    const forms = { textual: reference, bytecode: module.operation.toBytecode() };
    for (const [form, source] of Object.entries(forms)) {
      using other = await ChunkRun.create(this.args, this.job, this.out);
      await other.setUp(false);
      const again = other.read({ name: `<${form} round trip>`, source }).toString(whole);
      if (again === reference) continue;
      throw refusal(
        "round-trip-differs",
        `${form} roundTrip testing roundtripped module differs from reference:\n` +
          `<<<<<<Reference\n${reference}\n=====\n${again}\n>>>>>roundtripped`,
      );
    }
  }

  /** Unlike `run`, this leaves the driver out unless it has patterns to apply. */
  private applyPatterns(module: Module): void {
    const { ctx, patterns, pdl, job, frozen } = this;
    const areForHooks = [pdl, patterns].some((one) => isCanonicalization(ctx, one));
    const isAskedFor = job.options?.driver !== undefined || !(patterns.isEmpty || areForHooks);
    if (frozen && isAskedFor) this.rewrite(module, frozen);
  }

  private runPasses(module: Module): void {
    const { args, ctx, result } = this;
    const manager = PassManager.parse(ctx, args.pipelineOn(module.operation.name, ctx));
    offerFilesToPasses(this.job, this.out, ctx);
    preparePasses(args, ctx);
    try {
      const { converged } = manager.run(module, { maxRewrites: this.job.options?.maxRewrites });
      if (!converged) result.status = "not-converged";
    } finally {
      const dumps = ctx.isDisposed ? [] : (ctx.core.labToolGetDumps() as [string, string][]);
      for (const [path, text] of dumps) this.out.writeDump(path, text);
    }
    if (result.status !== "ok" || args.isOn("verify-diagnostics")) return;
    // A test of one conversion leaves ops on purpose, and gets only a remark.
    const detach = ctx.attachDiagnosticHandler(({ severity }) => severity === "remark");
    ctx.core.labPipelineReportLeftovers(manager.elements, module.operation);
    detach();
  }

  private write({ operation }: Module): Uint8Array {
    const { args, ctx } = this;
    if (!args.isOn("emit-bytecode")) return ctx.core.labToolPrint(operation);
    const version = args.wholeNumber("emit-bytecode-version");
    const elides = args.isOn("elide-resource-data-from-bytecode");
    return ctx.core.labToolWriteBytecode(operation, version === undefined ? [] : [version], elides);
  }

  private async transform(chunk: Chunk): Promise<void> {
    const { args, ctx, result } = this;
    const verifies = args.isOn("verify-diagnostics");
    const printsOperations = !verifies && args.isOn("mlir-print-op-on-diagnostic", true);
    const text = typeof chunk.source === "string" ? chunk.source : "";
    this.begin(chunk.name, "input");
    ctx.core.labToolHandleDiagnostics(text, chunk.name, verifies, printsOperations);
    offerFilesToPasses(this.job, this.out, ctx);
    const module = this.read(chunk);
    this.module = module;
    if (args.isOn("verify-roundtrip")) await this.verifyRoundTrip(module);
    this.applyPatterns(module);
    if (result.status === "ok" && asksForPipeline(args)) this.runPasses(module);
    if (result.status === "ok") this.out.writeResult(this.write(module));
  }

  private noteHowToSeeIR(): void {
    const pass = !this.ctx.isDisposed && this.ctx.core.labPipelineGetFailedPass();
    if (!pass || [...this.args.flags.keys()].some((name) => name.includes("print-ir"))) return;
    const message = `--mlir-print-ir-before=${pass} prints the IR as that pass found it`;
    this.result.diagnostics.push(noteAt(nowhere, message));
  }

  /** mlir-lab's notes on an error that the test expects are of no use. */
  private verifyDiagnostics(said: Diagnostic[]): boolean {
    const { ctx } = this;
    for (const diagnostic of said.filter(mustBeExpected)) handToVerifier(ctx, diagnostic);
    const isAsExpected = ctx.core.labToolVerifyDiagnostics();
    const others = said.flatMap((one) =>
      mustBeExpected(one) ? one.notes : besideUpstreamError(one),
    );
    const shown = others.filter(({ severity }) => !isAsExpected || severity === "warning");
    this.out.write("stderr", linesOf(shown));
    return isAsExpected && !["not-converged", "crashed"].includes(this.result.status);
  }

  /** Returns whether mlir-opt would exit with 0. */
  async process(chunk: Chunk): Promise<boolean> {
    const { ctx, result, out } = this;
    let isMidLine = false;
    ctx.engine.system.listener = (stream, bytes) => {
      if (stream === "stderr") isMidLine = bytes.at(-1) !== newline;
      out.write(stream, bytes);
    };
    try {
      await this.transform(chunk);
    } catch (error) {
      this.fail(withUserErrorFirst(error));
      this.noteHowToSeeIR();
      // Some passes give their reason on standard error, and end no line.
      if (isMidLine) out.write("stderr", "\n");
    }
    if (this.args.isOn("verify-diagnostics") && !ctx.isDisposed) {
      return this.verifyDiagnostics(result.diagnostics.splice(0));
    }
    out.write("stderr", linesOf(result.diagnostics.flatMap(besideUpstreamError)));
    return result.status === "ok";
  }
}
