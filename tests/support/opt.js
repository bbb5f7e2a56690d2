// `mlir-lab opt` without a process of its own, and mlir-opt beside it.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { OptArguments } from "../../dist/lib/job/command/opt-arguments.js";
import { runOpt } from "../../dist/lib/opt/run-opt.js";
import { nativeTools } from "../../scripts/support/toolchain.ts";

const kindOf = (path) => statSync(path, { throwIfNoEntry: false });

/** Streams are read as Latin-1, which keeps bytecode whole. */
const textOf = (parts) => Buffer.concat(parts).toString("latin1");

/** `job` stands for the files that flags would name. */
export async function opt(args, input, job = {}) {
  const streams = { stdout: [], stderr: [] };
  const dumps = {};
  const write = (stream, data) => streams[stream].push(Buffer.from(data));
  const succeeded = await runOpt(
    new OptArguments(args),
    { ir: input, ...job },
    {
      write,
      writeResult: (data) => write("stdout", data),
      writeDump: (path, text) => Object.assign(dumps, { [path]: text }),
      readFile: (path) => (kindOf(path)?.isFile() ? readFileSync(path, "utf8") : undefined),
      listFolder: (path) => (kindOf(path)?.isDirectory() ? readdirSync(path) : undefined),
    },
  );
  const [stdout, stderr] = [textOf(streams.stdout), textOf(streams.stderr)];
  return { code: succeeded ? 0 : 1, stdout, stderr, ...(Object.keys(dumps).length && { dumps }) };
}

/** `code` is null if it crashed. */
export function nativeOpt(args, input) {
  const { status, stdout, stderr } = spawnSync(
    join(nativeTools(), "mlir-opt"),
    ["--mlir-disable-threading", ...args],
    { input, maxBuffer: 2 ** 30 },
  );
  return { code: status, stdout: textOf([stdout]), stderr: textOf([stderr]) };
}

/** The first line of `expected` that `actual` lacks at its turn. mlir-lab may add notes. */
export function firstMissingLine(actual, expected) {
  const lines = actual.split("\n");
  let next = 0;
  return expected.split("\n").find((line) => {
    next = lines.indexOf(line, next) + 1;
    return next === 0;
  });
}
