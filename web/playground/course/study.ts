import { batch, signal } from "@preact/signals";
import {
  type Lesson,
  lessonJob,
  type WorkFileName,
  type WorkFiles,
} from "../../lib/course/lesson.ts";
import type { EngineClient } from "../engine/engine-client.ts";
import { LiveWork } from "../session/live-work.ts";
import {
  changeOfTexts,
  readWorkspace,
  type SourceName,
  sourceNames,
  sourceOfFile,
  textOf,
  textsOfFiles,
  type Work,
  type Workspace,
} from "../work/workspace.ts";
import { answerIn, Checks } from "./checks.ts";
import { fingerprintOfTests, noPass, standingOf } from "./passes.ts";
import { type Entry, Progress } from "./progress.ts";

const lessonPrefix = "#lesson=";
export const linkTo = ({ id }: Lesson) => lessonPrefix + encodeURIComponent(id);

function starterOf(lesson: Lesson): Workspace {
  const { title, options, starter } = lesson;
  const { pipeline } = lessonJob(lesson);
  return readWorkspace({ title, options, pipeline, ...textsOfFiles(starter) });
}

function takenFrom(work: Work, sources: SourceName[]): Partial<Work> {
  return changeOfTexts(Object.fromEntries(sources.map((source) => [source, textOf(work, source)])));
}

/** The lesson that a student is at, and their work on it. */
export class Study extends LiveWork {
  readonly lesson;
  /** The name of the test whose input is in the editor. */
  readonly triedTest = signal<string | undefined>(undefined);
  /** A lesson whose check ended after the student had left it. */
  readonly checkedElsewhere = signal<Lesson | undefined>(undefined);
  readonly isLinkUnknown = signal(false);
  readonly progress = new Progress(() => this.followOtherTab());
  readonly checks = new Checks(this.engine, this.progress);

  constructor(
    engine: EngineClient,
    readonly lessons: Lesson[],
  ) {
    super(engine);
    for (const lesson of lessons) this.adoptPass(lesson);
    this.lesson = signal(this.firstUnfinished());
    this.followFragment();
    addEventListener("hashchange", () => this.followFragment());
  }

  /** A pass that does not say which tests it is of stands, until they next change. */
  private adoptPass(lesson: Lesson): void {
    const { passed, passedTests } = this.progress.of(lesson.id);
    if (!passed || passedTests !== undefined) return;
    this.progress.update(lesson.id, { passedTests: fingerprintOfTests(lesson) });
  }

  private firstUnfinished(): Lesson {
    const { lessons } = this;
    const lesson = lessons.find((other) => this.standingOf(other) !== "passed") ?? lessons.at(-1);
    if (!lesson) throw new Error("it has no lessons");
    return lesson;
  }

  private followFragment(): void {
    const linked = this.lessons.find((lesson) => linkTo(lesson) === location.hash);
    const lesson = linked ?? this.firstUnfinished();
    batch(() => {
      this.isLinkUnknown.value = !linked && location.hash.startsWith(lessonPrefix);
      this.lesson.value = lesson;
      this.triedTest.value = this.checkedElsewhere.value = undefined;
      this.show(this.savedWork(lesson));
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
    const names = Object.keys(this.lesson.value.starter) as WorkFileName[];
    return sourceNames.filter((source) => names.some((name) => sourceOfFile[name] === source));
  }

  /** The input is always open to experiments, as the tests bring their own. */
  override canEdit(source: SourceName): boolean {
    return source === "ir" || this.assigned.includes(source);
  }

  private get editable(): SourceName[] {
    return this.sources.filter((source) => this.canEdit(source));
  }

  private savedWork(lesson: Lesson): Workspace {
    const starter = starterOf(lesson);
    const { texts } = this.progress.of(lesson.id);
    const own = ["ir" as const, ...lesson.edit.map((name) => sourceOfFile[name])];
    const saved = own.map((source) => [source, texts[source] ?? textOf(starter, source)]);
    return { ...starter, ...changeOfTexts(Object.fromEntries(saved)) };
  }

  answerTo(lesson: Lesson): WorkFiles {
    return answerIn(lesson, this.savedWork(lesson));
  }

  hasBegun(lesson: Lesson): boolean {
    const { texts, passed } = this.progress.of(lesson.id);
    return passed || lesson.edit.some((name) => texts[sourceOfFile[name]] !== undefined);
  }

  standingOf(lesson: Lesson) {
    return standingOf(lesson, this.progress.of(lesson.id));
  }

  /** The sources whose edits are saved: all but a test's input that is being tried. */
  private get kept(): SourceName[] {
    return this.editable.filter((source) => source !== "ir" || this.triedTest.peek() === undefined);
  }

  /** Two tabs at one lesson show the same work, so that neither overwrites the other's. */
  private showSavedWork(): void {
    const saved = this.savedWork(this.lesson.peek());
    const changed = this.kept.filter(
      (source) => textOf(saved, source) !== textOf(this.work.peek(), source),
    );
    if (changed.length === 0) return;
    super.edit(takenFrom(saved, changed));
  }

  private followOtherTab(): void {
    this.showSavedWork();
    // After Start over there, a check that is running here must not bring the pass back.
    for (const lesson of this.lessons.filter((lesson) => !this.hasBegun(lesson))) {
      const checked = this.checks.of(lesson)?.work;
      const isOfWork = (name: WorkFileName) =>
        checked && textOf(checked, sourceOfFile[name]) !== lesson.starter[name];
      if (lesson.edit.some(isOfWork)) this.checks.discard(lesson);
    }
  }

  override edit(change: Partial<Work>): void {
    super.edit(change);
    const lesson = this.lesson.peek();
    const starter = starterOf(lesson);
    const texts = this.kept
      .filter((source) => (source === "dialect" ? "dialects" : source) in change)
      .map((source) => {
        const text = textOf(this.work.peek(), source);
        return [source, text === textOf(starter, source) ? undefined : text];
      });
    if (texts.length > 0) this.progress.update(lesson.id, { texts: Object.fromEntries(texts) });
  }

  /** Shows a test's input in place of the student's own, which stays saved. */
  tryTest({ name, input }: { name: string; input: string }): void {
    this.triedTest.value = name;
    this.edit({ ir: input });
    this.cursor.value = { source: "ir", line: 1, column: 1 };
  }

  leaveTest(): void {
    this.triedTest.value = undefined;
    this.showSavedWork();
    this.cursor.value = { source: "ir", line: 1, column: 1 };
  }

  startOver(): void {
    const lesson = this.lesson.peek();
    const starter = starterOf(lesson);
    this.triedTest.value = undefined;
    this.checks.discard(lesson);
    this.edit(takenFrom(starter, this.editable));
    this.progress.update(lesson.id, noPass);
  }

  showHint(): void {
    this.progress.update(this.lesson.peek().id, { hintsShown: this.entry.hintsShown + 1 });
  }

  async check(): Promise<void> {
    const lesson = this.lesson.peek();
    const hasEnded = await this.checks.start(lesson, this.work.peek());
    if (hasEnded && lesson !== this.lesson.peek()) this.checkedElsewhere.value = lesson;
  }
}
