import { batch, computed, signal } from "@preact/signals";
import type { Diagnostic, Place } from "mlir-lab";
import type { Fix } from "../editor/lint.ts";
import type { EngineClient } from "../engine/engine-client.ts";
import { LiveRun, type Outcome } from "../engine/live-run.ts";
import { ProgramRun } from "../engine/program-run.ts";
import type { OwnDialect } from "../protocol/own-dialects.ts";
import { followOp } from "../views/follow-op.ts";
import type { SourceMarks } from "../views/view.ts";
import { missingCallback, withStub } from "../work/callback-stubs.ts";
import { fileAtPath, languageOf } from "../work/dialect-files.ts";
import { hooksToStub, withHookStubs } from "../work/hook-stubs.ts";
import { outlineOfIRDL } from "../work/irdl-outline.ts";
import {
  fileNamesOf,
  jobOf,
  type Position,
  readPosition,
  readWork,
  runsOnlyPasses,
  type SourceName,
  singleSources,
  type Work,
  type Workspace,
} from "../work/workspace.ts";

const typingPause = 150;

/** `file` tells the files of the Dialect editor apart. */
export interface Cursor extends Omit<Place, "file"> {
  source: SourceName;
  file?: string;
}

const nothingLoaded = { dialects: [], isOutdated: false };

/** Work in editors that runs whenever it changes: of the playground, a lesson or an embed. */
export class LiveWork {
  readonly work = signal(readWork({}));
  readonly position = signal(readPosition({}));
  /** Goes up when other work is shown, which gets editors with histories of their own. */
  readonly generation = signal(0);
  readonly marks = signal<SourceMarks>({});
  readonly cursor = signal<Cursor | undefined>(undefined);
  /** Only the one whose view is open runs, so that nothing else waits for a program. */
  readonly rewriting: LiveRun;
  readonly program: ProgramRun;
  private readonly showsProgram = computed(() => this.position.value.view === "run");
  /** The runs that have been started since the last edit that bears on them. */
  private readonly upToDate = new Set<LiveRun>();
  /** The dialects in ODS as they last loaded, so that a half-typed file takes no help away. */
  readonly loaded = signal<{ dialects: OwnDialect[]; isOutdated: boolean }>(nothingLoaded);

  private readonly isWaitingForPause = signal(false);
  /** How many links and files are being read, to be shown next. */
  protected readonly arrivals = signal(0);
  readonly isBusy = computed(
    () => this.isWaitingForPause.value || this.arrivals.value > 0 || this.run.isRunning.value,
  );
  private pauseTimer: number | undefined;

  constructor(readonly engine: EngineClient) {
    this.rewriting = new LiveRun(engine);
    this.program = new ProgramRun(engine);
    computed(() => this.run.outcome.value).subscribe((outcome) => this.noteDialects(outcome));
  }

  /** The one that the views, the problems and the status are about. */
  get run(): LiveRun {
    return this.showsProgram.value ? this.program : this.rewriting;
  }

  private noteDialects(outcome: Outcome | undefined): void {
    if (!outcome) return;
    const { dialects, status, job } = outcome;
    const hasODS = job.dialects?.some((one) => typeof one !== "string") ?? false;
    const isOutdated = hasODS && status !== "ok" && dialects.length === 0;
    this.loaded.value = {
      dialects: isOutdated ? this.loaded.peek().dialects : dialects,
      isOutdated,
    };
  }

  /** Those in ODS, then those in IRDL. */
  ownDialects = (): OwnDialect[] => {
    const inIRDL = this.work.value.dialects.filter((file) => languageOf(file) === "irdl");
    return [...this.loaded.value.dialects, ...inIRDL.flatMap(outlineOfIRDL)];
  };

  get workspace(): Workspace {
    return { ...this.work.peek(), ...this.position.peek() };
  }

  show(workspace: Workspace): void {
    batch(() => {
      this.work.value = readWork(workspace);
      this.position.value = readPosition(workspace);
      this.generation.value++;
      this.loaded.value = nothingLoaded;
      this.cursor.value = undefined;
      this.upToDate.clear();
      this.rewriting.clear();
      this.program.clear();
      this.program.forgetFunctions();
    });
  }

  /** `file` is one of the Dialect editor. */
  canEdit(_source: SourceName, _file?: string): boolean {
    return true;
  }

  edit(change: Partial<Work>): void {
    const { ir } = this.work.peek();
    this.work.value = { ...this.work.peek(), ...change };
    const { op } = this.position.peek();
    if (op && change.ir !== undefined) this.move({ op: followOp(op, ir, change.ir) });
    if ("title" in change || "struct" in change || "target" in change) return;
    this.upToDate.delete(this.program);
    if (Object.keys(change).some((name) => name !== "exec")) this.upToDate.delete(this.rewriting);
    clearTimeout(this.pauseTimer);
    this.isWaitingForPause.value = true;
    this.pauseTimer = window.setTimeout(() => this.runNow(), typingPause);
  }

  move(change: Partial<Position>): void {
    batch(() => {
      const left = this.run;
      this.position.value = { ...this.position.peek(), ...change };
      if (this.run === left) return;
      if (left.isRunning.peek()) {
        left.clear();
        this.upToDate.delete(left);
      }
      if (this.upToDate.has(this.run)) return;
      this.run.clear();
      this.runNow();
    });
  }

  runNow(): void {
    clearTimeout(this.pauseTimer);
    if (this.showsProgram.peek()) this.program.call(this.work.peek());
    else this.rewriting.start(jobOf(this.work.peek()));
    this.upToDate.add(this.run);
    this.isWaitingForPause.value = false;
  }

  /** Returns what moves the cursor to a place, if that is in one of the editors. */
  findPlace = ({ file, line, column }: Place): (() => void) | undefined => {
    const work = this.work.peek();
    const names = fileNamesOf(work);
    const single = singleSources.find((candidate) => names[candidate] === file);
    const name = single ? file : fileAtPath(work.dialects, file)?.name;
    if (name === undefined) return undefined;
    return () => {
      this.cursor.value = { source: single ?? "dialect", file: name, line, column };
    };
  };

  findFix = (diagnostic: Diagnostic): Fix | undefined => {
    if (!this.canEdit("script")) return undefined;
    const callback = missingCallback(diagnostic);
    if (callback) {
      const apply = () => this.showStubs(withStub(this.work.peek(), callback));
      return { label: `Write a stub for ${callback.name}`, apply };
    }
    const { code, data } = diagnostic;
    const { dialects } = this.loaded.peek();
    const dialect = code === "hooks-missing" && dialects.find(({ name }) => name === data?.dialect);
    const script = () => this.work.peek().script;
    const lacksStubs = () => dialect && hooksToStub(script(), dialect).length > 0;
    if (!dialect || !lacksStubs()) return undefined;
    const apply = () => lacksStubs() && this.showStubs(withHookStubs(script(), dialect));
    return { label: "Write stubs for these hooks", apply };
  };

  private showStubs({ script, ...place }: { script: string; line: number; column: number }): void {
    const work = this.work.peek();
    // With a script the driver runs before the passes, and stubs are not meant to change the result.
    this.edit({ script, options: { ...work.options, pipelineOnly: runsOnlyPasses(work) } });
    this.cursor.value = { source: "script", ...place };
  }

  markSources = (marks: SourceMarks): void => {
    this.marks.value = marks;
  };
}
