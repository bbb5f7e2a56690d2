import { errorAt } from "../diagnostics/diagnostic.ts";
import { expectOptions, expectType, MLIRError } from "../diagnostics/errors.ts";
import { type RewriteResult, runRewrite, type TraceOptions } from "../rewrite/rewrite-result.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";
import { type Module, operationOf } from "./module.ts";
import type { Operation } from "./operation.ts";

const pipelineFile = "<pipeline>";

/** A pipeline of upstream's passes. */
export class PassManager {
  private constructor(
    readonly context: Context,
    private readonly anchor: string,
    private readonly elements: string,
  ) {}

  /** Parses a pipeline as `mlir-opt --pass-pipeline` does: "builtin.module(canonicalize,cse)". */
  static parse(context: Context, pipeline: string): PassManager {
    coreOf(context);
    const line = expectType(pipeline, "string", "the pipeline").replace(/\s/g, " ");
    const { sources } = context.engine;
    sources.add(line, pipelineFile, "pipeline");
    const [, head = "", anchor, inside = ""] = /^( *([^ (){},]+) *\()(.*)\) *$/s.exec(line) ?? [];
    if (!anchor) {
      const message = `wrap the pipeline in the op that it runs on, as in 'builtin.module(cse)'`;
      const start = { file: pipelineFile, line: 1, column: 1 };
      throw new MLIRError([sources.withSourceLine(errorAt(start, message))]);
    }
    // The padding keeps the columns of upstream's errors those of the whole pipeline.
    const elements = inside.trim() && " ".repeat(head.length) + inside;
    context.core.labPipelinePrint(anchor, elements);
    return new PassManager(context, anchor, elements);
  }

  /**
   * Runs the passes. If one fails, the target still holds valid IR. `converged` is false if a pass
   * such as `canonicalize` had to be stopped.
   */
  run(target: Module | Operation, options: TraceOptions = {}): RewriteResult {
    expectOptions(options, ["trace"], "PassManager.run");
    const op = operationOf(target);
    return runRewrite(op, options, () =>
      this.context.core.labPipelineRun(this.anchor, this.elements, op),
    );
  }

  /** The pipeline with every option of every pass spelt out. */
  toString(): string {
    return this.context.core.labPipelinePrint(this.anchor, this.elements);
  }
}
