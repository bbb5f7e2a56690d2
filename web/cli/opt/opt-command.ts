// `opt`: from mlir-opt's flags to the files that they name, and on to a worker.

import { formatDiagnostic } from "../../lib/diagnostics/format.ts";
import { flagKinds, jobFlags } from "../../lib/job/command/flags.ts";
import { OptArguments } from "../../lib/job/command/opt-arguments.ts";
import { type Flags, parseFlags, timeoutSeconds, UsageError } from "../invocation/arguments.ts";
import { versionLine } from "../invocation/help.ts";
import { buildJob, includeFoldersOf } from "../jobs/job-command.ts";
import { runInWorker } from "../jobs/run-in-worker.ts";
import type { OptTask } from "./opt-worker.ts";

function jobFlagsOf(args: OptArguments): Flags {
  const spelt = args.among(jobFlags).flatMap((name) => {
    if (flagKinds[name] === "switch") return args.isOn(name) ? [`--${name}`] : [];
    return args.all(name).map((value) => `--${name}=${value}`);
  });
  const irdl = args.text("irdl-file");
  return parseFlags("run", irdl ? [...spelt, `--dialect=${irdl}`] : spelt);
}

export async function runOptCommand(given: string[]): Promise<number> {
  const args = new OptArguments(given);
  if (args.isOn("help") || args.isOn("version")) {
    process.stdout.write(
      args.isOn("help") ? (await import("./opt-help.ts")).optHelp : versionLine(),
    );
    return 0;
  }
  const [file = "-", extra] = args.files;
  if (extra !== undefined) {
    throw new UsageError(`opt takes one file; for '${extra}', did you forget a dash or an '='?`);
  }
  const flags = jobFlagsOf(args);
  const input = args.isOn("show-dialects") ? undefined : file;
  if (input === "-" && process.stdin.isTTY) {
    console.error("(processing input from stdin now, hit ctrl-c/ctrl-d to interrupt)");
  }
  const job = await buildJob("run", input, flags);
  const task: OptTask = { job, includeFolders: includeFoldersOf(job, flags), args: given };
  const worker = new URL("./opt-worker.js", import.meta.url);
  const { status, diagnostics } = await runInWorker(task, timeoutSeconds(flags), worker);
  for (const diagnostic of diagnostics) console.error(formatDiagnostic(diagnostic));
  return status === "ok" ? 0 : 1;
}
