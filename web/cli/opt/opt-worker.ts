import { mkdirSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { type JobResult, MLIRError } from "../../lib/index.ts";
import { OptArguments } from "../../lib/job/command/opt-arguments.ts";
import { runOpt } from "../../lib/opt/run-opt.ts";
import { fileError, withSystemErrors, writeFile } from "../files/files.ts";
import type { Task } from "../jobs/run-in-worker.ts";
import { hostFor, logToStandardError, writeAll } from "../jobs/worker-host.ts";

export interface OptTask extends Task {
  args: string[];
}

const task: OptTask = workerData;
const args = new OptArguments(task.args);
const output = args.text("o") ?? "-";
const parts: Uint8Array[] = [];
const bytesOf = (data: Uint8Array | string) =>
  typeof data === "string" ? Buffer.from(data) : data;

function writeDump(path: string, text: string): void {
  const folder = resolve(args.text("mlir-print-ir-tree-dir") ?? "");
  const file = join(folder, path);
  // The names of the input's symbols are in the path.
  if (!file.startsWith(join(folder, sep))) {
    throw fileError("file-access", file, "a symbol's name leads out of the folder of the dumps");
  }
  withSystemErrors(file, "write", () => mkdirSync(dirname(file), { recursive: true }));
  writeFile(file, text);
}

logToStandardError();
const succeeded = await runOpt(args, task.job, {
  ...(await hostFor(task)),
  write: (stream, data) => writeAll(stream === "stdout" ? 1 : 2, bytesOf(data)),
  writeResult: (data) => (output === "-" ? writeAll(1, bytesOf(data)) : parts.push(bytesOf(data))),
  writeDump,
});

let result: JobResult = { status: succeeded ? "ok" : "error", output: "", diagnostics: [] };
try {
  if (succeeded && output !== "-") writeFile(output, Buffer.concat(parts));
} catch (error) {
  if (!(error instanceof MLIRError)) throw error;
  result = { status: "error", output: "", diagnostics: error.diagnostics };
}
parentPort?.postMessage(JSON.stringify(result));
