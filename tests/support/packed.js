// The package as its users get it: packed, and installed in a project outside the checkout.

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll } from "vitest";
import { projectRoot } from "../../scripts/support/paths.ts";

/** Returns a program's standard output. A failure's message has all that it printed. */
export async function outputOf(program, args, options) {
  try {
    return (await promisify(execFile)(program, args, { maxBuffer: 2 ** 28, ...options })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Call it at the top of a test file. The folder is removed after the file's tests. */
export function emptyProject() {
  const folder = mkdtempSync(join(tmpdir(), "mlir-lab user "));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  return folder;
}

/** Call it at the top of a test file. `files` are the paths in the tarball. */
export async function packedProject() {
  const folder = emptyProject();
  const pack = ["pack", "--ignore-scripts", "--json", "--pack-destination", folder];
  const [{ filename, files }] = JSON.parse(await outputOf("npm", pack, { cwd: projectRoot }));
  const tarball = join(folder, filename);
  await outputOf("npm", ["install", "--prefer-offline", "--no-audit", tarball], { cwd: folder });
  return { folder, tarball, files: files.map(({ path }) => path) };
}
