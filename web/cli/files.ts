import { readFileSync, statSync, writeFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { errorAt } from "../lib/diagnostics/diagnostic.ts";
import { MLIRError } from "../lib/diagnostics/errors.ts";
import { maxSourceLength } from "../lib/diagnostics/source-text.ts";

export const standardInputName = "<stdin>";

function fileError(file: string, message: string): MLIRError {
  return new MLIRError([errorAt({ file, line: 0, column: 0 }, message)]);
}

function withSystemErrors<T>(file: string, verb: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw fileError(
      file,
      `cannot ${verb} this file: ${getSystemErrorMap().get(errno)?.[1] ?? message}`,
    );
  }
}

function decode(file: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw fileError(file, "this file is not UTF-8 text; save it with the encoding UTF-8");
  }
}

export function readTextFile(path: string): string {
  const { size } = withSystemErrors(path, "read", () => statSync(path));
  if (size > maxSourceLength) {
    throw fileError(path, `this file has ${size} bytes, and the limit is ${maxSourceLength}`);
  }
  return decode(
    path,
    withSystemErrors(path, "read", () => readFileSync(path)),
  );
}

/** `-` is standard input. */
export async function readInput(path: string): Promise<string> {
  return path === "-" ? decode(standardInputName, await buffer(process.stdin)) : readTextFile(path);
}

export function writeTextFile(path: string, text: string): void {
  withSystemErrors(path, "write", () => writeFileSync(path, text));
}
