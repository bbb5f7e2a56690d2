import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { projectRoot } from "./paths.ts";

/** A failure that the message explains in full, so that it needs no stack trace. */
export class SetupError extends Error {}

export function findOnPath(program: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

export function requireOnPath(program: string, advice: string): string {
  const path = findOnPath(program);
  if (!path) throw new SetupError(`'${program}' is not on PATH. ${advice}`);
  return path;
}

/** Progress goes to standard error: `npm pack --json` owns standard output. */
export function announce(step: string): void {
  console.error(`\n== ${step}`);
}

export function execute(program: string, args: string[], options: SpawnSyncOptions = {}): string {
  const result = spawnSync(program, args, {
    cwd: projectRoot,
    stdio: ["ignore", 2, 2],
    maxBuffer: 2 ** 30,
    ...options,
  });
  if (result.status !== 0) {
    const cause = result.error?.message ?? result.signal ?? `exit code ${result.status}`;
    throw new SetupError(`${program} ${args.slice(0, 4).join(" ")} failed: ${cause}`);
  }
  return String(result.stdout ?? "");
}

export function capture(program: string, args: string[]): string {
  return execute(program, args, { stdio: ["ignore", "pipe", 2] });
}

export function executePackage(program: string, args: string[], options?: SpawnSyncOptions): void {
  execute(join(projectRoot, "node_modules/.bin", program), args, options);
}

export async function runScript(main: () => void | Promise<void>): Promise<void> {
  try {
    await main();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`\nerror: ${error.message}`);
    process.exitCode = 1;
  }
}
