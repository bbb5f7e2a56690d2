// A job's passes: read from a pipeline or a pasted command, given the job's files, and followed by
// what can be said of their end.

import { type Diagnostic, errorAt, nowhere } from "../diagnostics/diagnostic.ts";
import { MLIRError } from "../diagnostics/errors.ts";
import { normalizeSource } from "../diagnostics/source-text.ts";
import { PassManager } from "../drivers/pass-manager.ts";
import type { PassRunOptions } from "../drivers/pass-run.ts";
import type { RewriteResult } from "../drivers/rewrite-result.ts";
import type { Context } from "../ir/context.ts";
import type { Module } from "../ir/module.ts";
import type { PrintOptions } from "../ir/printing.ts";
import { readInclude } from "../tablegen/includes.ts";
import { isPastedCommand, PastedCommand } from "./command/pasted-command.ts";
import type { Job, JobHost, JobResult } from "./job.ts";

/** For `transform-preload-library`. A path that ends in a slash asks for the names in a folder. */
export function offerFilesToPasses(job: Job, host: JobHost, { engine }: Context): void {
  const includes = job.includes ?? {};
  const listFolder = (folder: string) => {
    const own = Object.keys(includes)
      .filter((path) => path.startsWith(folder) && !path.includes("/", folder.length))
      .map((path) => path.slice(folder.length));
    return own.length > 0 ? own : host.listFolder?.(folder);
  };
  engine.trampoline.includeReader = (path) => {
    if (path.endsWith("/")) return listFolder(path.replace(/\/+$/, "/"))?.join("\n");
    const text = readInclude(includes, path) ?? host.readFile?.(path, "");
    return text && normalizeSource(text);
  };
}

export class JobPipeline {
  /** How the result is printed. */
  printOptions: PrintOptions = {};
  private command: PastedCommand | undefined;

  constructor(
    private readonly job: Job,
    private readonly host: JobHost,
    private readonly ctx: Context,
    private readonly result: JobResult,
  ) {}

  /** A command's flags also bear on how the input is read. */
  followCommand(): void {
    const { pipeline = "" } = this.job;
    if (!isPastedCommand(pipeline)) return;
    this.command = new PastedCommand(pipeline);
    this.printOptions = this.command.printOptions();
    if (this.command.allowsUnregisteredDialects) this.ctx.allowUnregisteredDialects = true;
    const { leftOut } = this.command;
    if (leftOut.length === 0) return;
    const message = `the job runs this command's passes on its whole input, and leaves out ${leftOut.join(", ")}`;
    const said: Diagnostic = errorAt("command-partly-used", nowhere, message);
    this.result.diagnostics.push({ ...said, severity: "note" });
  }

  private get text(): string {
    return this.command?.pipeline(this.ctx) ?? this.job.pipeline ?? "";
  }

  /** Runs it on another module, for a check. Where it fails, the check says what cannot be run. */
  readonly lower = (module: Module): void => {
    try {
      if (this.text.trim()) PassManager.parse(this.ctx, this.text).run(module);
    } catch (error) {
      if (!(error instanceof MLIRError)) throw error;
    }
  };

  /** Returns null if the job has no pipeline. The script's passes must be registered by now. */
  parse(): { run(module: Module, options: PassRunOptions): RewriteResult } | null {
    const { text } = this;
    if (!text.trim()) return null;
    const manager = PassManager.parse(this.ctx, text);
    return { run: (module, options) => this.run(manager, module, options) };
  }

  private run(manager: PassManager, module: Module, options: PassRunOptions): RewriteResult {
    const { ctx } = this;
    offerFilesToPasses(this.job, this.host, ctx);
    try {
      const outcome = manager.run(module, options);
      if (outcome.converged)
        ctx.core.labPipelineReportLeftovers(manager.elements, module.operation);
      return outcome;
    } catch (error) {
      const failedPass = !ctx.isDisposed && ctx.core.labPipelineGetFailedPass();
      if (failedPass) this.result.failedPass = failedPass;
      throw error;
    }
  }
}
