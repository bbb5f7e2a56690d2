import { batch, computed, signal } from "@preact/signals";
import type { Diagnostic, Place } from "mlir-lab";
import type { Fix } from "../editor/lint.ts";
import type { EngineClient } from "../engine/engine-client.ts";
import { LiveRun } from "../engine/live-run.ts";
import { followOp } from "../views/follow-op.ts";
import type { SourceMarks } from "../views/view.ts";
import { missingCallback, withStub } from "../work/callback-stubs.ts";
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

/** Work in editors that runs whenever it changes: of the playground, a lesson or an embed. */
export class LiveWork {
  readonly work = signal(readWork({}));
  readonly position = signal(readPosition({}));
  /** Goes up when other work is shown, which gets editors with histories of their own. */
  readonly generation = signal(0);
  readonly marks = signal<SourceMarks>({});
  readonly cursor = signal<({ source: SourceName } & Omit<Place, "file">) | undefined>(undefined);
  readonly run: LiveRun;

  private readonly isWaitingForPause = signal(false);
  /** How many links and files are being read, to be shown next. */
  protected readonly arrivals = signal(0);
  readonly isBusy = computed(
    () => this.isWaitingForPause.value || this.arrivals.value > 0 || this.run.isRunning.value,
  );
  private pauseTimer: number | undefined;

  constructor(readonly engine: EngineClient) {
    this.run = new LiveRun(engine);
  }

  get workspace(): Workspace {
    return { ...this.work.peek(), ...this.position.peek() };
  }

  show(workspace: Workspace): void {
    batch(() => {
      this.work.value = readWork(workspace);
      this.position.value = readPosition(workspace);
      this.generation.value++;
      this.run.outcome.value = this.cursor.value = undefined;
    });
  }

  canEdit(_source: SourceName): boolean {
    return true;
  }

  edit(change: Partial<Work>): void {
    const { ir } = this.work.peek();
    this.work.value = { ...this.work.peek(), ...change };
    const { op } = this.position.peek();
    if (op && change.ir !== undefined) this.move({ op: followOp(op, ir, change.ir) });
    if ("title" in change || "struct" in change || "target" in change) return;
    clearTimeout(this.pauseTimer);
    this.isWaitingForPause.value = true;
    this.pauseTimer = window.setTimeout(() => this.runNow(), typingPause);
  }

  move(change: Partial<Position>): void {
    this.position.value = { ...this.position.peek(), ...change };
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
    if (!callback || !this.canEdit("script")) return undefined;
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
