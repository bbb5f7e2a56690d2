// The latest check of each lesson. One goes on, and counts, while the student is at another lesson.

import { signal } from "@preact/signals";
import type { Lesson } from "mlir-lab/course";
import type { EngineClient } from "../engine/engine-client.ts";
import type { Reply } from "../protocol/messages.ts";
import { jobOf, type Work } from "../work/workspace.ts";
import { filesIn } from "./lesson-work.ts";
import { changeOfVerdict } from "./passes.ts";
import type { Progress } from "./progress.ts";

export interface Marking {
  /** The work that was checked. */
  work: Work;
  /** While it has neither, the tests are running. */
  tests?: Reply<"test">;
  failure?: string;
  /** How much of the full engine has come, while the tests wait for it. */
  download?: number | undefined;
}

export class Checks {
  private readonly markings = signal<ReadonlyMap<Lesson, Marking | undefined>>(new Map());
  private readonly running = new Map<Lesson, AbortController>();

  constructor(
    private readonly engine: EngineClient,
    private readonly progress: Progress,
  ) {}

  of(lesson: Lesson): Marking | undefined {
    return this.markings.value.get(lesson);
  }

  private mark(lesson: Lesson, marking: Marking | undefined): void {
    this.markings.value = new Map(this.markings.peek()).set(lesson, marking);
  }

  /** Forgets a lesson's check, and abandons it if it is running. */
  discard(lesson: Lesson): void {
    this.running.get(lesson)?.abort();
    this.mark(lesson, undefined);
  }

  /** Resolves to whether the check came to its end. */
  async start(lesson: Lesson, work: Work): Promise<boolean> {
    this.running.get(lesson)?.abort();
    const controller = new AbortController();
    const { signal } = controller;
    this.running.set(lesson, controller);
    this.mark(lesson, { work });
    const files = filesIn(work, lesson.edit);
    try {
      const onDownload = (download: number | undefined) => this.mark(lesson, { work, download });
      const request = { job: jobOf(work), lesson, files };
      const tests = await this.engine.ask("test", request, { signal, onDownload });
      const passed = tests.every((test) => test.passed);
      const entry = this.progress.of(lesson.id);
      this.progress.update(lesson.id, changeOfVerdict(lesson, entry, files, passed));
      this.mark(lesson, { work, tests });
    } catch (error) {
      if (!signal.aborted) this.mark(lesson, { work, failure: (error as Error).message });
    }
    return !signal.aborted;
  }
}
