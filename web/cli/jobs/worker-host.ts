// How a worker reaches the terminal and the files.

import { Console } from "node:console";
import { existsSync, writeSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { Writable } from "node:stream";
import type { JobHost } from "../../lib/index.ts";
import { isFolder, listFolder, readTextFile } from "../files/files.ts";
import type { Task } from "./run-in-worker.ts";

export function writeAll(descriptor: 1 | 2, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      // A full pipe is tried again; a closed one has no reader to tell.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") return;
    }
  }
}

/** A worker's own console needs its event loop, and so loses what a looping callback has logged. */
export function logToStandardError(): void {
  globalThis.console = new Console(
    new Writable({
      write(chunk: Buffer, _encoding, done) {
        writeAll(2, chunk);
        done();
      },
    }),
  );
}

/** "toy/Ops.td", from include/toy/Types.td, is what a build finds with -I include. */
function foldersAbove(path: string, from: string): string[] {
  const folder = resolve(dirname(from));
  const parts = path.split("/").slice(0, -1);
  const isInside =
    parts.length > 0 && parts[0] !== "mlir" && folder.split(sep).includes(parts[0] as string);
  return isInside
    ? [
        folder
          .split(sep)
          .slice(0, folder.split(sep).lastIndexOf(parts[0] as string))
          .join(sep) || sep,
      ]
    : [];
}

export async function hostFor({ job, includeFolders }: Task): Promise<JobHost> {
  return {
    ...(job.script !== undefined &&
      (await import("./script-host.ts")).scriptHost(job.fileNames?.script)),
    readFile(path, from) {
      const more =
        from === job.fileNames?.script ? [] : [...includeFolders, ...foldersAbove(path, from)];
      const places = [dirname(from), ".", ...more].map((folder) => resolve(folder, path));
      const found = places.find(existsSync);
      return found && readTextFile(found);
    },
    listFolder: (path) => (isFolder(path) ? listFolder(path) : undefined),
  };
}
