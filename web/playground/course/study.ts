import { batch, signal } from "@preact/signals";
import type { Lesson } from "../../lib/course/lesson.ts";
import { namesOf, type WorkFileName, type WorkFiles } from "../../lib/course/work-files.ts";
import type { EngineClient } from "../engine/engine-client.ts";
import { LiveWork } from "../session/live-work.ts";
import { type SourceName, sourceNames, type Work } from "../work/workspace.ts";
import { Checks } from "./checks.ts";
import {
  changeOfFiles,
  isChangedBy,
  placeOf,
  starterOf,
  storageKeyOf,
  textIn,
} from "./lesson-work.ts";
import { fingerprintOfTests, noPass, standingOf } from "./passes.ts";
import { type Entry, Progress } from "./progress.ts";

const lessonPrefix = "#lesson=";
export const linkTo = ({ id }: Lesson) => lessonPrefix + encodeURIComponent(id);

/** The input is always open to experiments, as the tests bring their own. */
const editableOf = ({ edit }: Lesson) => [...new Set<WorkFileName>(["input.mlir", ...edit])];

const sourcesOf = (names: WorkFileName[]) =>
  sourceNames.filter((source) => names.some((name) => placeOf(name) === source));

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
      const starter = starterOf(lesson);
      this.show({ ...starter, ...changeOfFiles(starter, this.savedFiles(lesson)) });
    });
    history.replaceState(null, "", linkTo(lesson));
    document.title = `${lesson.title} · mlir-lab`;
    this.runNow();
  }

  get entry(): Entry {
    return this.progress.of(this.lesson.value.id);
  }

  /** The editors with what the student hands in. */
  get assigned(): SourceName[] {
    return sourcesOf(this.lesson.value.edit);
  }

  get sources(): SourceName[] {
    return sourcesOf(namesOf(this.lesson.value.starter));
  }

  override canEdit(source: SourceName, file?: string): boolean {
    return editableOf(this.lesson.value).some(
      (name) => placeOf(name) === source && (file ?? name) === name,
    );
  }

  private savedFiles(lesson: Lesson, names = editableOf(lesson)): WorkFiles {
    const { texts } = this.progress.of(lesson.id);
    return Object.fromEntries(
      names.map((name) => [name, texts[storageKeyOf(name)] ?? lesson.starter[name]]),
    );
  }

  answerTo(lesson: Lesson): WorkFiles {
    return this.savedFiles(lesson, lesson.edit);
  }

  hasBegun(lesson: Lesson): boolean {
    const { texts, passed } = this.progress.of(lesson.id);
    return passed || lesson.edit.some((name) => texts[storageKeyOf(name)] !== undefined);
  }

  standingOf(lesson: Lesson) {
    return standingOf(lesson, this.progress.of(lesson.id));
  }

  /** The files whose edits are saved: all but a test's input that is being tried. */
  private get kept(): WorkFileName[] {
    const isTrying = this.triedTest.peek() !== undefined;
    return editableOf(this.lesson.peek()).filter((name) => name !== "input.mlir" || !isTrying);
  }

  /** Two tabs at one lesson show the same work, so that neither overwrites the other's. */
  private showSavedWork(): void {
    const [lesson, work] = [this.lesson.peek(), this.work.peek()];
    const saved = this.savedFiles(lesson);
    const changed = this.kept.filter((name) => saved[name] !== textIn(work, name));
    if (changed.length > 0) super.edit(changeOfFiles(work, this.savedFiles(lesson, changed)));
  }

  private followOtherTab(): void {
    this.showSavedWork();
    // After Start over there, a check that is running here must not bring the pass back.
    for (const lesson of this.lessons.filter((lesson) => !this.hasBegun(lesson))) {
      const checked = this.checks.of(lesson)?.work;
      const isOfWork = (name: WorkFileName) =>
        checked && textIn(checked, name) !== lesson.starter[name];
      if (lesson.edit.some(isOfWork)) this.checks.discard(lesson);
    }
  }

  override edit(change: Partial<Work>): void {
    super.edit(change);
    const lesson = this.lesson.peek();
    const texts = this.kept
      .filter((name) => isChangedBy(change, name))
      .map((name) => {
        const text = textIn(this.work.peek(), name);
        return [storageKeyOf(name), text === lesson.starter[name] ? undefined : text];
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
    this.triedTest.value = undefined;
    this.checks.discard(lesson);
    this.edit(changeOfFiles(this.work.peek(), lesson.starter));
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
