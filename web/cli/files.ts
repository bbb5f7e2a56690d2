import {
  accessSync,
  constants,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { getSystemErrorMap } from "node:util";
import { errorAt } from "../lib/diagnostics/diagnostic.ts";
import { MLIRError } from "../lib/diagnostics/errors.ts";
import { maxSourceLength } from "../lib/diagnostics/source-text.ts";

export const standardInputName = "<stdin>";
export const playgroundFolder = fileURLToPath(new URL("../playground", import.meta.url));

export function fileError(file: string, message: string): MLIRError {
  return new MLIRError([errorAt({ file, line: 0, column: 0 }, message)]);
}

export function withSystemErrors<T>(file: string, verb: string, work: () => T): T {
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

export function readTextFile(path: string, limit = maxSourceLength): string {
  const { size } = withSystemErrors(path, "read", () => statSync(path));
  if (size > limit) {
    throw fileError(path, `this file has ${size} bytes, and the limit is ${limit}`);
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

export function writeFile(path: string, content: string | Uint8Array): void {
  withSystemErrors(path, "write", () => writeFileSync(path, content));
}

/** Finds out before a long piece of work that its result could not be saved. */
export function expectWritable(path: string): void {
  if (isFolder(path)) throw fileError(path, "cannot write this file: it is a folder");
  const target = existsSync(path) ? path : dirname(path);
  withSystemErrors(path, "write", () => accessSync(target, constants.W_OK));
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Leaves out hidden entries, and puts "2-b" before "10-a". */
export function listFolder(path: string): string[] {
  return withSystemErrors(path, "read", () => readdirSync(path))
    .filter((name) => !name.startsWith("."))
    .sort(new Intl.Collator("en", { numeric: true }).compare);
}
