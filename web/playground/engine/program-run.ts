import { signal } from "@preact/signals";
import type { Outline } from "../protocol/program.ts";
import { jobOfCall, jobOfInput } from "../work/calls.ts";
import type { Work } from "../work/workspace.ts";
import { LiveRun } from "./live-run.ts";

/**
 * For each second of the time limit. It is less than the engine does, since a program that runs out
 * of steps tells where it is and what it has printed, and one that runs out of time cannot.
 */
const stepsPerSecond = 20_000_000;

const unread: Outline = { functions: undefined, usualEntry: undefined };

/** Runs a function of the work. Its parameters are read first, so that a long run has its fields. */
export class ProgramRun extends LiveRun {
  /** As it was last read, so that a half-typed input takes no field away. */
  readonly outline = signal(unread);
  /** Stands for the texts that `outline` is of. */
  private outlined: string | undefined;

  call(work: Work): void {
    const input = jobOfInput({ ...work, patterns: "" });
    const key = JSON.stringify(input);
    this.start(input, async (options) => {
      if (this.outlined !== key) {
        const outline = await this.engine.ask("outline", { job: input }, options);
        options.signal?.throwIfAborted();
        if (outline.functions) this.outline.value = outline;
        this.outlined = outline.functions && key;
      }
      const outline = this.outlined === key ? this.outline.peek() : unread;
      return jobOfCall(work, outline, Math.ceil(this.engine.timeLimit * stepsPerSecond));
    });
  }

  forgetFunctions(): void {
    this.outline.value = unread;
    this.outlined = undefined;
  }
}
