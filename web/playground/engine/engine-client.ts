import { signal } from "@preact/signals";
import type { Job } from "mlir-lab";
import type { Kind, LogLine, Reply, Requests, Wish } from "../protocol/messages.ts";
import { Countdown } from "./countdown.ts";
import {
  downloadEngine,
  downloadLaterCode,
  downloadOdsIncludes,
  type EngineFiles,
} from "./downloads.ts";
import { EngineWorker } from "./engine-worker.ts";
import { FullEngine, type OnDownload } from "./full-engine.ts";
import { namingControls, timeLimitLabel } from "./option-names.ts";
import { Sandbox, type WorkerConnection } from "./sandbox.ts";

export type Loading =
  { state: "loading"; fraction: number } | { state: "ready" } | { state: "failed"; reason: string };

export interface AskOptions {
  signal?: AbortSignal;
  onLog?: (line: LogLine) => void;
  onDownload?: OnDownload;
}

export class TimeLimitError extends Error {}

/** How long a request that nobody waits for may go on, in ms. Ending it costs a worker and its trace. */
const grace = (kind: Kind) => (kind === "run" || kind === "outline" ? 200 : 2000);
const spareDelay = 400;
/** In ms. A request that needs the spare waits for it, outside its own time limit. */
const longestReadAhead = 5000;

const warmUpJob: Job = {
  ir: "%0 = arith.constant 1 : i32",
  script: `import { Module } from "mlir-lab"; export default ({ ctx }) => Module.create(ctx);`,
  options: { trace: true },
};

/** A job that only reads the `.td` files of another, if that has any. */
function tableGenPartOf({
  dialects = [],
  patterns,
  patternLanguage,
  fileNames,
}: Job): Job | undefined {
  const hasRules = patternLanguage === "drr";
  if (!hasRules && dialects.every((one) => typeof one === "string")) return undefined;
  // Both engines read them alike, and nothing is downloaded for a spare.
  const options = { engine: "small" } as const;
  return { ir: "", dialects, fileNames, options, ...(hasRules && { patterns, patternLanguage }) };
}

function mayIncludeOds(job: Job): boolean {
  const texts = [job.patterns, job.script, ...Object.values(job.includes ?? {})];
  return !!tableGenPartOf(job) || texts.some((text = "") => /\.td|"mlir\//.test(text));
}

/** Runs requests, one after another, in workers that can reach neither storage nor the network. */
export class EngineClient {
  readonly loading = signal<Loading>({ state: "loading", fraction: 0 });
  readonly fullEngine = new FullEngine();
  /** For each request, in seconds. Downloads do not count. */
  timeLimit = 10;

  private files: EngineFiles | undefined;
  private odsIncludes: string | undefined;
  private laterCode: string | undefined;
  private sandbox: Sandbox | undefined;
  private worker: EngineWorker | undefined;
  private spare: Promise<EngineWorker | undefined> | undefined;
  private spareTimer: number | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /** The course and embeds have no options, but a link to the playground. */
  constructor(private readonly placeOfOptions = "under Options in the playground") {}

  /** Rejects if the signal aborts, with a `TimeLimitError` or a `FullEngineError`, or with why there is no reply. */
  ask<K extends Kind>(kind: K, request: Requests[K], options: AskOptions = {}): Promise<Reply<K>> {
    const turn = this.queue.then(() => this.serve(kind, request, options));
    this.queue = turn.catch(() => {});
    return turn;
  }

  /** For a page that is about to ask. If the engine does not start, the first request says so. */
  startAhead(): void {
    this.spare = this.startWorker();
    this.spare.catch(() => {});
  }

  /** Ends every worker. A later request starts afresh, without downloading again. */
  shutDown(): void {
    clearTimeout(this.spareTimer);
    this.worker?.end();
    this.sandbox?.close();
    this.sandbox = this.worker = this.spare = undefined;
  }

  private async startWorker(): Promise<EngineWorker> {
    this.files ??= downloadEngine((fraction) => {
      if (this.files) this.loading.value = { state: "loading", fraction };
    });
    this.sandbox ??= new Sandbox(this.files);
    return EngineWorker.connect(await this.sandbox.startWorker());
  }

  private async startSpare(): Promise<EngineWorker> {
    const spare = await this.startWorker();
    await spare.send({ kind: "run", request: { job: warmUpJob }, odsIncludes: undefined });
    return spare;
  }

  /**
   * A worker remembers what TableGen has read, but an edit of the script brings a new one. So the
   * spare reads the files ahead.
   */
  private async readAhead(spare: EngineWorker, job: Job | undefined) {
    const files = job?.script === undefined ? undefined : tableGenPartOf(job);
    const key = JSON.stringify(files);
    if (!files || spare.filesReadAhead === key) return spare;
    spare.filesReadAhead = key;
    const timer = setTimeout(() => spare.end(), longestReadAhead);
    try {
      const odsIncludes = await this.odsIncludesFor(spare, files);
      await spare.send({ kind: "run", request: { job: files }, odsIncludes });
      return spare;
    } catch {
      // The next request starts a worker of its own, and reports what is wrong.
      spare.end();
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  /** A worker serves one script, so that globals and timers of one never reach the next. */
  private async workerFor(job: Job | undefined): Promise<EngineWorker> {
    let { worker } = this;
    if (job && worker?.script !== undefined && worker.script !== job.script) worker.end();
    if (!worker || worker.isEnded) {
      try {
        worker = (await this.spare) ?? (await this.startWorker());
      } catch (error) {
        this.shutDown();
        this.files = undefined;
        this.loading.value = { state: "failed", reason: (error as Error).message };
        throw error;
      }
      this.spare = undefined;
      this.worker = worker;
      this.loading.value = { state: "ready" };
    }
    worker.script ??= job?.script;
    return worker;
  }

  private async odsIncludesFor(worker: EngineWorker, job?: Job): Promise<string | undefined> {
    if (!job || worker.hasOdsIncludes || !mayIncludeOds(job)) return undefined;
    this.odsIncludes ??= await downloadOdsIncludes().catch((error: Error) => {
      throw new Error(`the .td files could not be loaded: ${error.message}`);
    });
    worker.hasOdsIncludes = true;
    return this.odsIncludes;
  }

  private async handLaterCodeTo(connection: WorkerConnection): Promise<void> {
    this.laterCode ??= await downloadLaterCode().catch((error: Error) => {
      throw new Error(
        `the code for builders, structs and TypeScript could not be loaded: ${error.message}`,
      );
    });
    connection.giveLaterCode(this.laterCode);
  }

  private async serve<K extends Kind>(kind: K, request: Requests[K], options: AskOptions) {
    const { signal, onLog, onDownload } = options;
    signal?.throwIfAborted();
    clearTimeout(this.spareTimer);
    const job = "job" in request ? request.job : undefined;
    const worker = await this.workerFor(job);
    const odsIncludes = await this.odsIncludesFor(worker, job);

    const { timeLimit } = this;
    const runOut = () => {
      const suspect = job?.exec
        ? "try smaller arguments, look for a loop or a hook that never ends"
        : "look for a callback that never returns";
      const advice = `${suspect}, or raise “${timeLimitLabel}” ${this.placeOfOptions}`;
      worker.end(new TimeLimitError(`stopped at the time limit of ${timeLimit} s; ${advice}`));
      // A script that used up the memory has taken the frame with it.
      this.shutDown();
    };
    const countdown = new Countdown(timeLimit * 1000, runOut);
    let isOver = false;
    const whileWanted: OnDownload = (fraction) => {
      if (!isOver && !signal?.aborted) onDownload?.(fraction);
    };
    const onWish = (wish: Wish, connection: WorkerConnection) =>
      countdown.pauseFor(
        wish === "fullWasm"
          ? this.fullEngine.handTo(connection, whileWanted)
          : this.handLaterCodeTo(connection),
      );
    let graceTimer: number | undefined;
    const abandon = () => {
      graceTimer = window.setTimeout(() => worker.end(signal?.reason), grace(kind));
    };
    if (signal?.aborted) abandon();
    signal?.addEventListener("abort", abandon);
    try {
      const reply = await worker.send({ kind, request, odsIncludes }, { onLog, onWish });
      signal?.throwIfAborted();
      return namingControls(reply, this.placeOfOptions);
    } finally {
      isOver = true;
      countdown.cancel();
      clearTimeout(graceTimer);
      signal?.removeEventListener("abort", abandon);
      this.spareTimer = window.setTimeout(() => {
        if (!this.sandbox) return;
        this.spare = Promise.resolve(this.spare)
          .then((spare) => spare ?? (this.sandbox && this.startSpare()))
          .then((spare) => spare && this.readAhead(spare, job))
          .catch(() => undefined);
      }, spareDelay);
    }
  }
}
