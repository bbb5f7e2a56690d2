import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { distFolder } from "../../scripts/support/paths.ts";

/** As `nodeFlags`, these copy what the command's engines write to its standard error. */
export const overheard = [`--import=${new URL("engine-reports/in-commands.js", import.meta.url)}`];

/** Runs the built `mlir-lab` command. */
export async function mlirLab(args, options = {}) {
  const { cwd, input = "", node = process.execPath, nodeFlags = [] } = options;
  const child = spawn(node, [...nodeFlags, join(distFolder, "cli/main.js"), ...args], { cwd });
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { code, stdout, stderr };
}

/** Makes a folder that holds `files`, and is removed when the test ends. */
export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "mlir-lab-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
