// Opens a zip archive as a folder. Nothing is written to disk, and only what is read is unpacked.

import { type UnzipFileFilter, type UnzipFileInfo, unzipSync } from "fflate";
import { MLIRError } from "../../lib/diagnostics/errors.ts";
import type { Allowance, TreeEntry, TreeFile, TreeFolder } from "./file-tree.ts";
import { expectSize, fileError } from "./files.ts";

/** A class's archive may hold those of its students, none of whom can use up much of its limits. */
const outerLimits = { entries: 50_000, bytes: 200_000_000 };
const innerLimits = { entries: 1000, bytes: 10_000_000 };
const deepestPath = 20;

export const isArchive = (entry: TreeEntry) => entry.kind === "file" && /\.zip$/i.test(entry.name);

/** The archiver of macOS writes names in UTF-8 without saying so. */
const filenameDecoder = (name: Uint8Array) => new TextDecoder().decode(name);

interface Member {
  info: UnzipFileInfo;
  /** What is left of its path. That of a folder ends in an empty part. */
  parts: string[];
}

class Archive {
  private readonly allowance: Allowance;
  private readonly bytes: Uint8Array;

  constructor(private readonly file: TreeFile) {
    const outer = file.allowance;
    if (outer?.outer)
      throw fileError(
        "limit-exceeded",
        file.path,
        "archives may be only two deep; unpack this one",
      );
    this.allowance = { ...(outer ? innerLimits : outerLimits), outer };
    this.bytes = file.read(this.allowance.bytes);
  }

  private spend(what: "entries" | "bytes", amount: number): void {
    for (let payer: Allowance | undefined = this.allowance; payer; payer = payer.outer) {
      payer[what] -= amount;
      if (payer[what] >= 0) continue;
      const limit = (payer.outer ? innerLimits : outerLimits)[what];
      const archive = payer === this.allowance ? "this archive" : "the archive around this one";
      throw fileError(
        "limit-exceeded",
        this.file.path,
        `${archive} holds more than the limit of ${limit} ${what}`,
      );
    }
  }

  private unzip(filter: UnzipFileFilter): Record<string, Uint8Array> {
    try {
      return unzipSync(this.bytes, { filter, filenameDecoder });
    } catch (error) {
      if (error instanceof MLIRError) throw error;
      const cause = "it is damaged, has a password, or is no zip file";
      throw fileError("invalid-archive", this.file.path, `cannot read this archive: ${cause}`);
    }
  }

  members(): Member[] {
    const members = new Map<string, Member>();
    this.unzip((info) => {
      this.spend("entries", 1);
      // Some archivers of Windows write backslashes.
      const parts = info.name.replace(/^(\.?[\\/])+/, "").split(/[\\/]+/);
      const path = parts.join("/");
      if (parts.length > deepestPath) {
        throw fileError(
          "limit-exceeded",
          this.file.path,
          `this archive has folders more than ${deepestPath} deep`,
        );
      }
      if (members.has(path) && parts.at(-1)) {
        throw fileError(
          "invalid-archive",
          this.file.path,
          `this archive holds two files called ${path}`,
        );
      }
      members.set(path, { info, parts });
      return false;
    });
    return [...members.values()];
  }

  private fileOf(name: string, path: string, info: UnzipFileInfo): TreeFile {
    const read = (limit: number) => {
      // No more is unpacked than the archive declares.
      const size = Math.max(info.size, info.originalSize);
      expectSize(path, size, limit);
      this.spend("bytes", size);
      return this.unzip((other) => other.name === info.name)[info.name] as Uint8Array;
    };
    return { kind: "file", name, path, read, allowance: this.allowance };
  }

  entriesOf(folder: string, members: Member[]): TreeEntry[] {
    const files: TreeFile[] = [];
    const folders = new Map<string, Member[]>();
    for (const { info, parts } of members) {
      const [name, ...rest] = parts;
      if (!name) continue;
      if (rest.length === 0) files.push(this.fileOf(name, `${folder}/${name}`, info));
      else if (folders.has(name)) folders.get(name)?.push({ info, parts: rest });
      else folders.set(name, [{ info, parts: rest }]);
    }
    const inner = [...folders].map(([name, inside]): TreeFolder => {
      const path = `${folder}/${name}`;
      return { kind: "folder", name, path, list: () => this.entriesOf(path, inside) };
    });
    return [...files, ...inner];
  }
}

/** Throws an `MLIRError` for an archive that is damaged or past a limit. */
export function listArchive(file: TreeFile): TreeEntry[] {
  const archive = new Archive(file);
  return archive.entriesOf(file.path, archive.members());
}
