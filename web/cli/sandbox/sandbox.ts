// Runs one submission's jobs in a confined process, which is ended when it passes a limit.

import { type ChildProcess, spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { performance } from "node:perf_hooks";
import type { Readable } from "node:stream";
import { errorAt, nowhere } from "../../lib/diagnostics/diagnostic.ts";
import { refusal } from "../../lib/diagnostics/errors.ts";
import type { Job, JobResult } from "../../lib/index.ts";
import { sandboxArguments } from "./flags.ts";

export interface Limits {
  seconds: number;
  megabytes: number;
}

/** Why a process ended before its work was done. */
export type Ending = "timeout" | "out-of-memory" | "exited";

export interface Answer {
  result: JobResult;
  /** How long the job took, by the process's own clock. */
  milliseconds: number;
}

const longestAnswer = 16_000_000;
const memoryPollMilliseconds = 20;

const running = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of running) child.kill("SIGKILL");
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));

/** V8's own limits leave out array buffers and further wasm memories. Only Linux has this file. */
async function residentMegabytes(pid: number | undefined): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, "utf8").catch(() => "");
  return Number(/^VmRSS:\s*(\d+)/m.exec(status)?.[1] ?? 0) / 1024;
}

/**
 * Calls `expire` once this thread has waited that long. While it is busy, as in judging another
 * submission, it neither feeds a process nor reads its answer. `stop` returns the time waited.
 */
function startClock(milliseconds: number, expire: () => void): { stop(): number } {
  const start = performance.eventLoopUtilization();
  const waited = () => performance.eventLoopUtilization(start).idle;
  const look = () => {
    if (waited() >= milliseconds) expire();
    else timer = setTimeout(look, milliseconds - waited());
  };
  let timer = setTimeout(look, Math.max(milliseconds, 0));
  return {
    stop() {
      clearTimeout(timer);
      return waited();
    },
  };
}

export class Sandbox {
  ending: Ending | undefined;
  private readonly child: ChildProcess;
  private readonly ready: Promise<unknown>;
  private readonly memoryWatch: NodeJS.Timeout;
  private millisecondsLeft = 0;
  private partialLine = "";
  private lastErrorOutput = "";
  private deliver: (answer: unknown) => void = () => {};

  constructor(private readonly limits: Limits) {
    this.renewTime();
    this.child = spawn(process.execPath, sandboxArguments(limits.megabytes), {
      env: {},
      stdio: ["pipe", "ignore", "pipe", "pipe"],
    });
    running.add(this.child);
    this.ready = this.nextAnswer();
    this.child.stdin?.on("error", () => {});
    this.child.stderr?.on("data", (chunk) => {
      this.lastErrorOutput = (this.lastErrorOutput + chunk).slice(-8000);
    });
    const answers = this.child.stdio[3] as Readable;
    answers.setEncoding("utf8").on("data", (chunk: string) => this.receive(chunk));
    answers.on("error", () => {});
    this.child.on("error", (error) => {
      this.lastErrorOutput = error.message;
      this.end("exited");
    });
    this.child.on("close", () =>
      this.end(/out of memory/i.test(this.lastErrorOutput) ? "out-of-memory" : "exited"),
    );
    this.memoryWatch = setInterval(async () => {
      if ((await residentMegabytes(this.child.pid)) > limits.megabytes) this.end("out-of-memory");
    }, memoryPollMilliseconds);
  }

  renewTime(): void {
    this.millisecondsLeft = this.limits.seconds * 1000;
  }

  private nextAnswer(): Promise<unknown> {
    return new Promise((resolve) => {
      this.deliver = resolve;
    });
  }

  private receive(chunk: string): void {
    this.partialLine += chunk;
    if (this.partialLine.length > longestAnswer) this.end("out-of-memory");
    if (!chunk.endsWith("\n") || this.ending) return;
    const line = this.partialLine;
    this.partialLine = "";
    try {
      this.deliver(JSON.parse(line));
    } catch {
      this.end("exited");
    }
  }

  private end(ending: Ending): void {
    if (!running.has(this.child)) return;
    this.ending = ending;
    this.close();
    this.deliver(undefined);
  }

  private resultOfEnding(ending: Ending): JobResult {
    const { seconds, megabytes } = this.limits;
    const message = {
      timeout: `stopped at the time limit of ${seconds} s`,
      "out-of-memory": `stopped at the memory limit of ${megabytes} MB`,
      exited: "the script ended its process, or threw outside of a callback",
    }[ending];
    const status = ending === "timeout" ? "timeout" : "error";
    const code = ending === "exited" ? "script-ended" : ending;
    return { status, output: "", diagnostics: [errorAt(code, nowhere, message)] };
  }

  /** One job at a time. The clock runs only while the process has one, and so not while it starts. */
  readonly run = async (job: Job): Promise<JobResult> => {
    if (!(await this.ready)) {
      const reason = this.lastErrorOutput.trim() || this.ending;
      throw refusal("worker-failed", `the process for a submission did not start: ${reason}`);
    }
    if (this.ending) return this.resultOfEnding(this.ending);
    const answering = this.nextAnswer() as Promise<Answer | undefined>;
    const clock = startClock(this.millisecondsLeft, () => this.end("timeout"));
    this.child.stdin?.write(`${JSON.stringify(job)}\n`);
    const answer = await answering;
    // A script could falsify its process's clock, and ours misses what it does while we are busy.
    this.millisecondsLeft -= Math.max(clock.stop(), Number(answer?.milliseconds) || 0);
    if (this.millisecondsLeft < 0) this.end("timeout");
    return this.ending ? this.resultOfEnding(this.ending) : (answer?.result as JobResult);
  };

  close(): void {
    clearInterval(this.memoryWatch);
    running.delete(this.child);
    this.child.kill("SIGKILL");
  }
}
