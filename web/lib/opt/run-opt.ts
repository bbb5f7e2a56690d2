// What `mlir-lab opt` does between reading its files and writing them.

import { errorAt, nowhere } from "../diagnostics/diagnostic.ts";
import { MLIRError } from "../diagnostics/errors.ts";
import { decodeSource, normalizeSource } from "../diagnostics/source-text.ts";
import { isBytecode } from "../ir/bytecode.ts";
import { Context } from "../ir/context.ts";
import { idleFlags, refusedFlags } from "../job/command/flags.ts";
import { flagError, type OptArguments } from "../job/command/opt-arguments.ts";
import type { Job } from "../job/job.ts";
import { linesOf } from "./chunk-diagnostics.ts";
import { type Chunk, ChunkRun } from "./chunk-run.ts";
import type { OptHost } from "./opt-host.ts";

const defaultMarker = "// -----";

function checkFlags(args: OptArguments, host: OptHost): void {
  const [refused] = args.among(refusedFlags);
  if (refused) {
    const advice = refused.includes("plugin") ? "; use --dialect and --script" : "";
    throw flagError(`mlir-lab lacks --${refused}${advice}`);
  }
  if (args.wholeNumber("emit-bytecode-version") !== undefined && !args.isOn("emit-bytecode")) {
    throw flagError("bytecode version while not emitting bytecode");
  }
  if (args.isOn("run-reproducer") && (args.passes.length > 0 || args.flags.has("pass-pipeline"))) {
    throw flagError("--run-reproducer takes its passes from the input, and no others");
  }
  const display = args.text("mlir-pass-statistics-display") ?? "list";
  if (display !== "list" && display !== "pipeline") {
    throw flagError(`--mlir-pass-statistics-display must be list or pipeline, not '${display}'`);
  }
  for (const name of args.among(idleFlags)) {
    const advice = name.startsWith("debug") ? "; 'mlir-lab run --trace' lists the steps" : "";
    const said = errorAt("options-ignored", nowhere, `--${name} has no effect here${advice}`);
    host.write("stderr", linesOf([{ ...said, severity: "warning" }]));
  }
}

async function chunksOf(args: OptArguments, job: Job, host: OptHost): Promise<Chunk[]> {
  const { ir, fileNames: { ir: name = "<stdin>" } = {} } = job;
  if (typeof ir !== "string" && isBytecode(ir)) return [{ name, source: ir }];
  const text = normalizeSource(typeof ir === "string" ? ir : decodeSource(name, ir));
  if (!args.flags.has("split-input-file")) return [{ name, source: text }];

  const marker = args.text("split-input-file") || defaultMarker;
  // Upstream looks for the marker without its last two characters.
  if (marker.length < 3) throw flagError("the marker of --split-input-file needs three characters");
  using ctx = await Context.create({ engine: "full" });
  ctx.engine.system.listener = (stream, bytes) => host.write(stream, bytes);
  const pieces = ctx.core.labToolSplit(text, name, marker) as [string, string][];
  return pieces.map(([name, source]) => ({ name, source }));
}

async function showDialects(args: OptArguments, job: Job, host: OptHost): Promise<boolean> {
  using run = await ChunkRun.create(args, job, host);
  if (!(await run.setUp(true))) return false;
  host.write("stdout", `Available Dialects: ${run.dialectNames.join(",")}\n`);
  return true;
}

async function processChunks(args: OptArguments, job: Job, host: OptHost): Promise<boolean> {
  let succeeded = true;
  for (const [index, chunk] of (await chunksOf(args, job, host)).entries()) {
    using run = await ChunkRun.create(args, job, host);
    if (!(await run.setUp(index === 0))) return false;
    if (index > 0) host.writeResult(`${args.text("output-split-marker") ?? defaultMarker}\n`);
    if (!(await run.process(chunk))) succeeded = false;
  }
  return succeeded;
}

/** `job` has the texts of the files that `args` name. Returns whether mlir-opt would exit with 0. */
export async function runOpt(args: OptArguments, job: Job, host: OptHost): Promise<boolean> {
  try {
    checkFlags(args, host);
    return await (args.isOn("show-dialects") ? showDialects : processChunks)(args, job, host);
  } catch (error) {
    if (!(error instanceof MLIRError)) throw error;
    host.write("stderr", linesOf(error.diagnostics));
    return false;
  }
}
