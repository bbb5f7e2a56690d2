import { batch, computed, effect, signal } from "@preact/signals";
import type { Diagnostic, Place } from "mlir-lab";
import type { Fix } from "../editor/lint.ts";
import type { EngineClient } from "../engine/engine-client.ts";
import { LiveRun } from "../engine/live-run.ts";
import { examples, workspaceOf } from "../examples/catalog.ts";
import type { SourceMarks } from "../views/view.ts";
import { missingCallback, withStub } from "../work/callback-stubs.ts";
import type { Draft } from "../work/drafts.ts";
import { withFiles } from "../work/files.ts";
import { Keeper, lastDraft } from "../work/keeper.ts";
import {
  applyAppearance,
  type Preferences,
  readPreferences,
  savePreferences,
} from "../work/preferences.ts";
import { decodeLink, linkPrefix } from "../work/share-link.ts";
import {
  fileNamesOf,
  jobOf,
  type Position,
  readPosition,
  readWork,
  type SourceName,
  sourceNames,
  type Work,
  type Workspace,
} from "../work/workspace.ts";

const typingPause = 150;
const examplePrefix = "#example=";

/** The state of the playground's page, and all that changes it. */
export class Session {
  readonly work = signal(readWork({}));
  readonly position = signal(readPosition({}));
  /** Goes up when other work is opened, which gets editors with histories of their own. */
  readonly generation = signal(0);
  readonly preferences = signal(readPreferences());
  readonly notice = signal<string | undefined>(undefined);
  readonly marks = signal<SourceMarks>({});
  readonly cursor = signal<({ source: SourceName } & Omit<Place, "file">) | undefined>(undefined);
  readonly keeper = new Keeper(() => this.workspace);
  readonly run: LiveRun;

  private readonly isWaitingForPause = signal(false);
  readonly isBusy = computed(() => this.isWaitingForPause.value || this.run.isRunning.value);
  private pauseTimer: number | undefined;

  constructor(readonly engine: EngineClient) {
    this.run = new LiveRun(engine);
    effect(() => {
      applyAppearance(this.preferences.value);
      engine.timeLimit = this.preferences.value.timeLimit;
    });
  }

  get workspace(): Workspace {
    return { ...this.work.peek(), ...this.position.peek() };
  }

  async start(): Promise<void> {
    const last = lastDraft() ?? { workspace: workspaceOf(examples[0]), stamp: undefined };
    this.show(last);
    addEventListener("hashchange", () => this.followFragment());
    if (!(await this.followFragment())) this.runNow();
  }

  private async readFragment(fragment: string): Promise<Workspace | undefined> {
    if (fragment.startsWith(linkPrefix)) return decodeLink(fragment);
    if (!fragment.startsWith(examplePrefix)) return undefined;
    const example = examples.find(({ id }) => examplePrefix + id === fragment);
    if (!example) throw new Error("This link names an example that does not exist.");
    return workspaceOf(example);
  }

  /** Returns whether it opened anything. */
  private async followFragment(): Promise<boolean> {
    const { hash, pathname, search } = location;
    // Left in place, the link would be opened again on a reload, in place of the edits.
    if (hash) history.replaceState(null, "", pathname + search);
    try {
      const workspace = await this.readFragment(hash);
      return workspace !== undefined && this.open({ workspace, stamp: undefined });
    } catch (error) {
      this.notice.value = (error as Error).message;
      return false;
    }
  }

  private show({ workspace, stamp }: Draft): void {
    batch(() => {
      this.work.value = readWork(workspace);
      this.position.value = readPosition(workspace);
      this.generation.value++;
      this.run.outcome.value = undefined;
      this.notice.value = this.cursor.value = undefined;
    });
    this.keeper.switchTo(stamp);
  }

  /** Shows other work. What was shown stays among the drafts, or else the user is asked. */
  open(draft: Draft): boolean {
    this.keeper.save();
    const question = "The browser could not store your edits. Discard them?";
    if (this.keeper.isAtRisk.peek() && !confirm(question)) return false;
    this.show(draft);
    this.runNow();
    return true;
  }

  async openFiles(files: File[]): Promise<void> {
    try {
      const workspace = await withFiles(this.workspace, files);
      if (this.open({ workspace, stamp: undefined })) this.keeper.noteEdit();
    } catch (error) {
      this.notice.value = (error as Error).message;
    }
  }

  edit(change: Partial<Work>): void {
    this.work.value = { ...this.work.peek(), ...change };
    this.keeper.noteEdit();
    if ("title" in change || "struct" in change) return;
    clearTimeout(this.pauseTimer);
    this.isWaitingForPause.value = true;
    this.pauseTimer = window.setTimeout(() => this.runNow(), typingPause);
  }

  move(change: Partial<Position>): void {
    this.position.value = { ...this.position.peek(), ...change };
    this.keeper.saveSoon();
  }

  prefer(change: Partial<Preferences>): void {
    this.preferences.value = { ...this.preferences.peek(), ...change };
    savePreferences(this.preferences.peek());
  }

  runNow(): void {
    clearTimeout(this.pauseTimer);
    this.run.start(jobOf(this.work.peek()));
    this.isWaitingForPause.value = false;
  }

  /** Returns what moves the cursor to a place, if that is in one of the editors. */
  findPlace = ({ file, line, column }: Place): (() => void) | undefined => {
    const names = fileNamesOf(this.work.peek());
    const source = sourceNames.find((candidate) => names[candidate] === file);
    if (!source) return undefined;
    return () => {
      this.cursor.value = { source, line, column };
    };
  };

  findFix = (diagnostic: Diagnostic): Fix | undefined => {
    const callback = missingCallback(diagnostic);
    if (!callback) return undefined;
    const apply = () => {
      const { script, ...place } = withStub(this.work.peek(), callback);
      this.edit({ script });
      this.cursor.value = { source: "script", ...place };
    };
    return { label: `Write a stub for ${callback.name}`, apply };
  };

  markSources = (marks: SourceMarks): void => {
    this.marks.value = marks;
  };
}
