// Files that nobody vouches for, on disk or in a zip archive, behind one interface.

import { type Dirent, lstatSync, readdirSync, type Stats } from "node:fs";
import { basename, join } from "node:path";
import { readBytes, withSystemErrors } from "./files.ts";

interface Named {
  name: string;
  /** For messages. It goes on into an archive as into a folder. */
  path: string;
}

export interface TreeFile extends Named {
  kind: "file";
  /** Throws an `MLIRError` for a file of more than `limit` bytes. */
  read(limit: number): Uint8Array;
  /** Of a file in an archive: what may still be unpacked from that. */
  allowance?: Allowance;
}

export interface TreeFolder extends Named {
  kind: "folder";
  /** Throws an `MLIRError` if it cannot be opened. */
  list(): TreeEntry[];
}

/** A link or a device. A link could point at the solution, so it is never followed. */
export interface TreeLink extends Named {
  kind: "link";
}

export type TreeEntry = TreeFile | TreeFolder | TreeLink;

export interface Allowance {
  entries: number;
  bytes: number;
  /** That of the archive around this one, which pays for it too. */
  outer?: Allowance | undefined;
}

export function folderOnDisk(path: string): TreeFolder {
  const list = () =>
    withSystemErrors(path, "read", () => readdirSync(path, { withFileTypes: true })).map((entry) =>
      entryOf(join(path, entry.name), entry),
    );
  return { kind: "folder", name: basename(path), path, list };
}

function entryOf(path: string, entry: Dirent | Stats): TreeEntry {
  if (entry.isDirectory()) return folderOnDisk(path);
  const name = basename(path);
  if (!entry.isFile()) return { kind: "link", name, path };
  return { kind: "file", name, path, read: (limit) => readBytes(path, limit) };
}

export function entryOnDisk(path: string): TreeEntry {
  // With a slash at its end, the path of a link would name what the link points at.
  const bare = path.replace(/(?<=.)[\\/]+$/, "");
  return entryOf(
    path,
    withSystemErrors(path, "read", () => lstatSync(bare)),
  );
}
