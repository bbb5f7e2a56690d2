import { type Diagnostic, errorAt } from "../diagnostics/diagnostic.ts";
import { decodeSource, normalizeSource } from "../diagnostics/source-text.ts";
import { isBytecode } from "../ir/bytecode.ts";
import type { Context } from "../ir/context.ts";
import type { Job } from "./job.ts";

/** Says which text is being worked on, and returns its name. */
type Begin = (fileName: string | undefined, role: string) => { fileName: string };

function textOf(ir: Job["ir"], file: string): string {
  if (typeof ir === "string") return ir;
  return isBytecode(ir) ? "" : decodeSource(file, ir);
}

/** Loads a job's `dialects`, then those in its input, which its script may need. Returns warnings. */
export function loadDialectsOf(job: Job, ctx: Context, begin: Begin): Diagnostic[] {
  const beginInput = () => begin(job.fileNames?.ir, "input").fileName;
  const text = textOf(job.ir, beginInput());
  const input = text.includes("irdl.dialect") ? normalizeSource(text) : undefined;
  const loadFromInput = () => {
    if (input === undefined) return;
    const source = ctx.engine.sources.add(input, beginInput(), "input");
    ctx.irdl.loadEmbedded(source, `${job.patterns ?? ""} ${job.script ?? ""}`);
  };

  const warnings: Diagnostic[] = [];
  const dialects = job.dialects ?? [];
  const inputIndex = dialects.findIndex((dialect) => normalizeSource(dialect) === input);
  dialects.forEach((dialect, index) => {
    // With its dialects loaded, a mistake in the program gets a better message.
    if (index === inputIndex) loadFromInput();
    const role = index === 0 ? "dialect" : `dialect ${index + 1}`;
    const options = begin(job.fileNames?.dialects?.[index], role);
    if (ctx.irdl.loadText(dialect, options) && index !== inputIndex && !job.emit) {
      const message =
        "only the dialects of this text are used; to run the rest, give it as the input";
      const place = { file: options.fileName, line: 1, column: 1 };
      warnings.push({ ...errorAt("only-dialects-used", place, message), severity: "warning" });
    }
  });
  if (inputIndex < 0) loadFromInput();
  return warnings;
}
