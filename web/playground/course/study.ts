import { batch, signal } from "@preact/signals";
import { type Lesson, lessonJob, type WorkFiles } from "mlir-lab/course";
import { LiveWork } from "../app/live-work.ts";
import type { EngineClient } from "../engine/engine-client.ts";
import type { Reply } from "../engine/protocol.ts";
import {
  jobOf,
  readWorkspace,
  type SourceName,
  sourceNames,
  sourceOfFile,
  textsOfFiles,
  type Work,
  type Workspace,
} from "../work/workspace.ts";
import { type Entry, Progress } from "./progress.ts";

export interface Marking {
  /** The work that was handed in. */
  work: Work;
  /** While it has neither, the tests are running. */
  tests?: Reply<"test">;
  failure?: string;
}

const lessonPrefix = "#lesson=";
export const linkTo = ({ id }: Lesson) => lessonPrefix + encodeURIComponent(id);

function starterOf(lesson: Lesson): Workspace {
  const { title, options, starter } = lesson;
  const { pipeline } = lessonJob(lesson);
  return readWorkspace({ title, options, pipeline, ...textsOfFiles(starter) });
}

/** The lesson that a student is at, and their work on it. */
export class Study extends LiveWork {
  readonly lesson;
  readonly marking = signal<Marking | undefined>(undefined);
  readonly isLinkUnknown = signal(false);
  readonly progress = new Progress(() => this.followOtherTab());
  private checking: AbortController | undefined;

  constructor(
    engine: EngineClient,
    readonly lessons: Lesson[],
  ) {
    super(engine);
    this.lesson = signal(this.firstUnfinished());
    this.followFragment();
    addEventListener("hashchange", () => this.followFragment());
  }

  private firstUnfinished(): Lesson {
    const { lessons, progress } = this;
    const lesson = lessons.find(({ id }) => !progress.of(id).passed) ?? lessons.at(-1);
    if (!lesson) throw new Error("it has no lessons");
    return lesson;
  }

  private followFragment(): void {
    const linked = this.lessons.find((lesson) => linkTo(lesson) === location.hash);
    const lesson = linked ?? this.firstUnfinished();
    this.checking?.abort();
    batch(() => {
      this.isLinkUnknown.value = !linked && location.hash.startsWith(lessonPrefix);
      this.lesson.value = lesson;
      this.marking.value = undefined;
      this.show({ ...starterOf(lesson), ...this.savedTexts() });
    });
    history.replaceState(null, "", linkTo(lesson));
    document.title = `${lesson.title} · mlir-lab`;
    this.runNow();
  }

  get entry(): Entry {
    return this.progress.of(this.lesson.value.id);
  }

  /** What the student hands in. */
  get assigned(): SourceName[] {
    return this.lesson.value.edit.map((name) => sourceOfFile[name]);
  }

  get sources(): SourceName[] {
    const given = textsOfFiles(this.lesson.value.starter);
    return sourceNames.filter((source) => source in given);
  }

  /** The input is always open to experiments, as the tests bring their own. */
  override canEdit(source: SourceName): boolean {
    return source === "ir" || this.assigned.includes(source);
  }

  private savedTexts(): Partial<Work> {
    const starter = starterOf(this.lesson.value);
    const { texts } = this.entry;
    const editable = this.sources.filter((source) => this.canEdit(source));
    return Object.fromEntries(editable.map((source) => [source, texts[source] ?? starter[source]]));
  }

  /** Two tabs at one lesson show the same work, so that neither overwrites the other's. */
  private followOtherTab(): void {
    const saved = this.savedTexts();
    const work = this.work.peek();
    const differs = (source: SourceName) => source in saved && saved[source] !== work[source];
    if (sourceNames.some(differs)) super.edit(saved);
  }

  override edit(change: Partial<Work>): void {
    super.edit(change);
    const lesson = this.lesson.peek();
    const starter = starterOf(lesson);
    const texts = { ...this.entry.texts };
    for (const source of sourceNames.filter((source) => source in change)) {
      texts[source] = change[source] === starter[source] ? undefined : change[source];
    }
    this.progress.update(lesson.id, { texts });
  }

  /** As an edit, so that the editors can undo it. */
  startOver(): void {
    const starter = starterOf(this.lesson.peek());
    const editable = this.sources.filter((source) => this.canEdit(source));
    this.edit(Object.fromEntries(editable.map((source) => [source, starter[source]])));
  }

  showHint(): void {
    this.progress.update(this.lesson.peek().id, { hintsShown: this.entry.hintsShown + 1 });
  }

  async check(): Promise<void> {
    const [lesson, work] = [this.lesson.peek(), this.work.peek()];
    const files: WorkFiles = Object.fromEntries(
      lesson.edit.map((name) => [name, work[sourceOfFile[name]]]),
    );
    this.checking?.abort();
    this.checking = new AbortController();
    const { signal } = this.checking;
    this.marking.value = { work };
    try {
      const tests = await this.engine.ask("test", { job: jobOf(work), lesson, files }, { signal });
      if (tests.every(({ passed }) => passed)) this.progress.update(lesson.id, { passed: true });
      this.marking.value = { work, tests };
    } catch (error) {
      if (!signal.aborted) this.marking.value = { work, failure: (error as Error).message };
    }
  }
}
