import type { Stream } from "../engine/system-calls.ts";
import type { JobHost } from "../job/job.ts";

/** Where `mlir-lab opt` writes. */
export interface OptHost extends JobHost {
  /** Diagnostics, dumps, and what the passes print. */
  write(stream: Stream, data: Uint8Array | string): void;
  /** The next part of what `-o` is for. */
  writeResult(data: Uint8Array | string): void;
  /** A dump of `--mlir-print-ir-tree-dir`. The path is within that folder. */
  writeDump(path: string, text: string): void;
}
