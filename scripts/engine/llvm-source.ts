import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  announce,
  capture,
  execute,
  findOnPath,
  requireOnPath,
  SetupError,
} from "../support/commands.ts";
import { llvmCache, llvmSource, versions } from "../support/paths.ts";

const { llvm, debianSource, releaseSource } = versions;

/** Asks the machine's own mirrors, through a private source list: no root, no change to apt. */
function downloadFromDebian(folder: string): string {
  const format = ["--format", "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)"];
  const filter = ["--no-release-info", "Identifier: Packages"];
  const lines = capture("apt-get", ["indextargets", ...format, ...filter]).split("\n");
  const debianLines = lines.filter((line) => /\/debian(-security)?\/? /.test(line));
  writeFileSync(join(folder, "sources.list"), [...new Set(debianLines), ""].join("\n"));
  mkdirSync(join(folder, "lists/partial"), { recursive: true });

  const options = [
    `Dir::Etc::SourceList=${join(folder, "sources.list")}`,
    "Dir::Etc::SourceParts=/dev/null",
    `Dir::State::Lists=${join(folder, "lists")}`,
    `Dir::Cache=${folder}`,
  ].flatMap((option) => ["-o", option]);
  execute("apt-get", ["update", ...options]);
  execute("apt-get", ["source", "--tar-only", debianSource.package, ...options], { cwd: folder });
  return join(folder, `${debianSource.package}_${llvm}.orig.tar.xz`);
}

function downloadRelease(folder: string): string {
  const name = `llvm-project-${llvm}.src.tar.xz`;
  const url = `https://github.com/llvm/llvm-project/releases/download/llvmorg-${llvm}/${name}`;
  const curl = requireOnPath(
    "curl",
    `Install it, or set MLIR_LAB_LLVM_TARBALL to a copy of ${url}`,
  );
  execute(curl, ["--fail", "--location", "--continue-at", "-", "--output", name, url], {
    cwd: folder,
  });
  return join(folder, name);
}

function download(folder: string): string {
  announce(`Downloading the source of LLVM ${llvm}`);
  mkdirSync(folder, { recursive: true });
  if (findOnPath("apt-get")) {
    try {
      const tarball = downloadFromDebian(folder);
      if (existsSync(tarball)) return tarball;
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
    }
    console.error(`apt has no source of LLVM ${llvm} here; trying LLVM's own release.`);
  }
  return downloadRelease(folder);
}

function checkTarball(tarball: string): void {
  if (!existsSync(tarball)) throw new SetupError(`there is no LLVM source at '${tarball}'.`);
  const hash = createHash("sha256").update(readFileSync(tarball)).digest("hex");
  if (hash !== debianSource.sha256 && hash !== releaseSource.sha256) {
    throw new SetupError(
      `'${tarball}' is not the source of LLVM ${llvm} (its SHA-256 is ${hash}).`,
    );
  }
}

export function ensureLlvmSource(): void {
  if (existsSync(llvmSource)) return;
  requireOnPath("xz", "Install it with your system's package manager (Debian: xz-utils).");
  const downloads = join(llvmCache, "download");
  const tarball = process.env.MLIR_LAB_LLVM_TARBALL || download(downloads);
  checkTarball(tarball);

  announce("Unpacking the source");
  const partial = `${llvmSource}.partial`;
  rmSync(partial, { recursive: true, force: true });
  mkdirSync(partial, { recursive: true });
  const top = capture("sh", ["-c", 'tar -tf "$0" 2>/dev/null | head -n 1', tarball]).split("/")[0];
  const members = ["llvm", "mlir", "cmake"].map((folder) => `${top}/${folder}`);
  const trimming = ["--strip-components=1", `--exclude=${top}/llvm/test`];
  execute("tar", ["-xf", tarball, "-C", partial, ...trimming, ...members]);
  renameSync(partial, llvmSource);
  rmSync(downloads, { recursive: true, force: true });
}
