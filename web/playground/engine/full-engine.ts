import { signal } from "@preact/signals";
import { downloadFullEngine } from "./downloads.ts";
import type { WorkerConnection } from "./sandbox.ts";

/** Hears how much of the full engine has come, and undefined once a request no longer waits. */
export type OnDownload = (fraction: number | undefined) => void;

export class FullEngineError extends Error {
  constructor(readonly reason: string) {
    super(`the full engine could not be loaded: ${reason}`);
  }
}

/** One download, which starts when a worker first asks, and outlives the request that did. */
export class FullEngine {
  /** Set once the file is known to compile. */
  readonly wasm = signal<ArrayBuffer | undefined>(undefined);
  private readonly fraction = signal(0);
  private download: Promise<ArrayBuffer> | undefined;
  private hasFailed = false;

  /** After a failure, the next call downloads again. */
  async handTo(worker: WorkerConnection, onDownload: OnDownload = () => {}): Promise<void> {
    this.download ??= downloadFullEngine(this.hasFailed, (fraction) => {
      this.fraction.value = fraction;
    });
    const { download } = this;
    const unsubscribe = this.wasm.peek() ? undefined : this.fraction.subscribe(onDownload);
    try {
      const wasm = await download;
      await worker.giveFullEngine(wasm);
      this.wasm.value = wasm;
      onDownload(undefined);
    } catch (error) {
      unsubscribe?.();
      if (this.download === download) {
        this.download = this.wasm.value = undefined;
        this.fraction.value = 0;
        this.hasFailed = true;
      }
      throw new FullEngineError((error as Error).message);
    }
    unsubscribe?.();
  }
}
