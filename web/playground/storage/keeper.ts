import { signal } from "@preact/signals";
import type { Workspace } from "../work/workspace.ts";
import {
  type Draft,
  fateOf,
  forgetTab,
  listDrafts,
  readTab,
  rescueDraft,
  type Stamp,
  saveDraft,
  saveTab,
} from "./drafts.ts";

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
  private isOwn = false;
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
  switchTo({ stamp, isOwn = false }: Omit<Draft, "workspace">): void {
    this.stamp = stamp;
    this.isOwn = isOwn;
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
    const { stamp } = this;
    // What a tab merely shows is no loss. What was typed in it now has no other copy.
    let isUnsaved = this.isEdited || (this.isOwn && !!stamp && fateOf(stamp) === "overwritten");
    try {
      if (isUnsaved) {
        this.stamp =
          stamp && !this.isEdited ? rescueDraft(workspace, stamp) : saveDraft(workspace, stamp);
        this.isOwn = true;
        this.isEdited = isUnsaved = false;
      }
      saveTab({ workspace, stamp: this.stamp, isOwn: this.isOwn });
    } catch {
      forgetTab();
    }
    this.isAtRisk.value = isUnsaved;
  }
}
