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
import { getSystemErrorMap } from "node:util";
import type { Coded } from "../../lib/diagnostics/codes.ts";
import { errorAt } from "../../lib/diagnostics/diagnostic.ts";
import { MLIRError } from "../../lib/diagnostics/errors.ts";
import { decodeSource, maxSourceLength } from "../../lib/diagnostics/source-text.ts";
import { isBytecode } from "../../lib/ir/bytecode.ts";

export function fileError(coded: Coded, file: string, message: string): MLIRError {
  return new MLIRError([errorAt(coded, { file, line: 0, column: 0 }, message)]);
}

export function withSystemErrors<T>(file: string, verb: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw fileError(
      "file-access",
      file,
      `cannot ${verb} this file: ${getSystemErrorMap().get(errno)?.[1] ?? message}`,
    );
  }
}

export function expectSize(path: string, size: number, limit: number): void {
  if (size > limit) {
    throw fileError(
      "limit-exceeded",
      path,
      `this file has ${size} bytes, and the limit is ${limit}`,
    );
  }
}

export function readBytes(path: string, limit: number): Uint8Array {
  expectSize(path, withSystemErrors(path, "read", () => statSync(path)).size, limit);
  return withSystemErrors(path, "read", () => readFileSync(path));
}

export function textOf(file: string, bytes: Uint8Array): string {
  if (!isBytecode(bytes)) return decodeSource(file, bytes);
  throw fileError(
    "not-utf-8",
    file,
    "only the input may be bytecode; 'mlir-lab run' prints it as text",
  );
}

export function readTextFile(path: string): string {
  return textOf(path, readBytes(path, maxSourceLength));
}

/** `/dev/stdin` cannot be opened where it is a socket, as it is under a program that Node starts. */
export const isStandardInput = (path: string | undefined) => path === "-" || path === "/dev/stdin";

export const nameOfInput = (path: string) => (path === "-" ? "<stdin>" : path);

export async function readInput(path: string): Promise<Uint8Array> {
  return isStandardInput(path) ? buffer(process.stdin) : readBytes(path, maxSourceLength);
}

export async function readTextInput(path: string): Promise<string> {
  return textOf(nameOfInput(path), await readInput(path));
}

export function writeFile(path: string, content: string | Uint8Array): void {
  withSystemErrors(path, "write", () => writeFileSync(path, content));
}

/** Finds out before a long piece of work that its result could not be saved. */
export function expectWritable(path: string): void {
  if (isFolder(path))
    throw fileError("file-access", path, "cannot write this file: it is a folder");
  const target = existsSync(path) ? path : dirname(path);
  withSystemErrors(path, "write", () => accessSync(target, constants.W_OK));
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

let collator: Intl.Collator | undefined;

/** Puts "2-b" before "10-a". */
export function compareNames(a: string, b: string): number {
  collator ??= new Intl.Collator("en", { numeric: true });
  return collator.compare(a, b);
}

/** Leaves out hidden entries. */
export function listFolder(path: string): string[] {
  return withSystemErrors(path, "read", () => readdirSync(path))
    .filter((name) => !name.startsWith("."))
    .sort(compareNames);
}
