import { signal } from "@preact/signals";
import {
  type Draft,
  forgetTab,
  isCurrent,
  listDrafts,
  readTab,
  type Stamp,
  saveDraft,
  saveTab,
} from "./drafts.ts";
import type { Workspace } from "./workspace.ts";

const saveDelay = 300;

/** What this tab showed before it was reloaded, or else the newest draft. */
export function lastDraft(): Draft | undefined {
  return readTab() ?? listDrafts()[0];
}

/** Saves what a tab shows, soon after each change and before it is put away. */
export class Keeper {
  /** True while there are edits that the browser refuses to store. */
  readonly isAtRisk = signal(false);
  stamp: Stamp | undefined;
  private isEdited = false;
  private timer: number | undefined;

  constructor(private readonly current: () => Workspace) {
    addEventListener("pagehide", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("beforeunload", (event) => {
      this.save();
      if (this.isAtRisk.peek()) event.preventDefault();
    });
  }

  /** The tab now shows something else. */
  switchTo(stamp: Stamp | undefined): void {
    this.stamp = stamp;
    this.isEdited = false;
    this.saveSoon();
  }

  noteEdit(): void {
    this.isEdited = true;
    this.saveSoon();
  }

  saveSoon(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.save(), saveDelay);
  }

  save(): void {
    clearTimeout(this.timer);
    const workspace = this.current();
    // Once another tab has gone on with the draft, this is the only copy of what is shown here.
    if (this.stamp && !isCurrent(this.stamp)) this.isEdited = true;
    try {
      if (this.isEdited) this.stamp = saveDraft({ workspace, stamp: this.stamp });
      this.isEdited = false;
      saveTab({ workspace, stamp: this.stamp });
    } catch {
      forgetTab();
    }
    this.isAtRisk.value = this.isEdited;
  }
}
