import { batch, signal } from "@preact/signals";
import type { Diagnostic, Job } from "mlir-lab";
import type { LogLine, Reply } from "../protocol/messages.ts";
import {
  type AskOptions,
  type EngineClient,
  type Loading,
  TimeLimitError,
} from "./engine-client.ts";
import { FullEngineError } from "./full-engine.ts";

export interface Outcome extends Omit<Reply<"run">, "status"> {
  status: Reply<"run">["status"] | "stopped";
  job: Job;
  /** When the run began, by `performance.now()`. */
  startTime: number;
}

function withoutResult(status: Outcome["status"], diagnostics: Diagnostic[] = []) {
  return {
    status,
    diagnostics,
    output: "",
    stepCount: undefined,
    hasConversion: false,
    stepGroups: [],
    dialects: [],
    check: undefined,
    converged: undefined,
    execution: undefined,
    wrongArgument: undefined,
  };
}

function describeFailure(error: Error) {
  const { message } = error;
  const isLate = error instanceof TimeLimitError;
  const code = isLate ? "timeout" : "worker-failed";
  const place = { file: "", line: 0, column: 0 };
  return withoutResult(
    isLate ? "timeout" : "error",
    message ? [{ severity: "error", code, message, ...place, notes: [] }] : [],
  );
}

const notWaiting: Loading = { state: "ready" };

/** The outcome of the latest job. Starting one abandons the one before. */
export class LiveRun {
  readonly outcome = signal<Outcome | undefined>(undefined);
  readonly isRunning = signal(false);
  readonly logs = signal<readonly LogLine[]>([]);
  /** It is "ready" for a job that does not need it. */
  readonly fullEngine = signal<Loading>(notWaiting);
  private current: { controller: AbortController; finish(): void } | undefined;

  constructor(readonly engine: EngineClient) {}

  /** `complete` may ask the engine what it needs to make the job that runs in place of `draft`. */
  start(draft: Job, complete?: (options: AskOptions) => Promise<Job>): void {
    let job = draft;
    this.current?.controller.abort();
    const controller = new AbortController();
    const { signal } = controller;
    const startTime = performance.now();
    const logs: LogLine[] = [];
    // A run that does not end soon still shows what it has logged.
    const showLogs = setInterval(() => {
      this.logs.value = [...logs];
    }, 300);
    signal.addEventListener("abort", () => clearInterval(showLogs));

    const finish = (
      result: Omit<Outcome, "job" | "startTime"> = withoutResult("stopped"),
      fullEngine = notWaiting,
    ) => {
      if (signal.aborted) return;
      controller.abort();
      const isLoaded = [this.engine.loading.peek(), fullEngine].every(
        ({ state }) => state !== "failed",
      );
      batch(() => {
        this.outcome.value = isLoaded ? { ...result, job, startTime } : undefined;
        this.logs.value = [...logs];
        this.fullEngine.value = fullEngine;
        this.isRunning.value = false;
      });
    };
    const fail = (error: Error) =>
      finish(
        describeFailure(error),
        error instanceof FullEngineError ? { state: "failed", reason: error.reason } : notWaiting,
      );
    const onDownload = (fraction: number | undefined) => {
      this.fullEngine.value = fraction === undefined ? notWaiting : { state: "loading", fraction };
      // The wait may be long, and the problems of an earlier job would pass for this one's.
      if (fraction !== undefined) this.outcome.value = undefined;
    };
    this.current = { controller, finish };
    this.isRunning.value = true;
    const options: AskOptions = { signal, onLog: (line) => logs.push(line), onDownload };
    const run = async () => {
      if (complete) job = await complete(options);
      // The script is about to say it all again.
      logs.length = 0;
      return this.engine.ask("run", { job }, options);
    };
    run().then(finish, fail);
  }

  stop(): void {
    this.current?.finish();
  }

  /** Abandons the job, and leaves no outcome. */
  clear(): void {
    this.current?.controller.abort();
    batch(() => {
      this.outcome.value = undefined;
      this.logs.value = [];
      this.fullEngine.value = notWaiting;
      this.isRunning.value = false;
    });
  }
}
