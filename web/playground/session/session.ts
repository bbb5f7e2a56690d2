import { signal } from "@preact/signals";
import type { Fix } from "../editor/lint.ts";
import { examples, workspaceOf } from "../examples/catalog.ts";
import type { Draft } from "../storage/drafts.ts";
import { Keeper, lastDraft } from "../storage/keeper.ts";
import { openFiles } from "../work/opening.ts";
import type { Position, Work } from "../work/workspace.ts";
import { linkedWork } from "./linked-work.ts";
import { LiveWork } from "./live-work.ts";

interface Notice {
  text: string;
  /** What the user may rather have wanted. */
  offer?: Fix | undefined;
}

/** The work on the playground's page: where it comes from, and that it is kept. */
export class Session extends LiveWork {
  readonly notice = signal<Notice | undefined>(undefined);
  readonly keeper = new Keeper(() => this.workspace);

  async start(): Promise<void> {
    const last = lastDraft() ?? { workspace: workspaceOf(examples[0]), stamp: undefined };
    this.showDraft(last);
    addEventListener("hashchange", () => this.followFragment());
    if (!(await this.followFragment())) this.runNow();
  }

  /** Returns whether it opened anything. */
  private async followFragment(): Promise<boolean> {
    const { hash, pathname, search } = location;
    // Left in place, the link would be opened again on a reload, in place of the edits.
    if (hash) history.replaceState(null, "", pathname + search);
    return this.whileBusy(async () => {
      const workspace = await linkedWork(hash);
      return workspace !== undefined && this.open({ workspace, stamp: undefined });
    });
  }

  /** What `opening` throws becomes the notice. */
  private async whileBusy(opening: () => Promise<boolean>): Promise<boolean> {
    this.arrivals.value++;
    try {
      return await opening();
    } catch (error) {
      this.notice.value = { text: (error as Error).message };
      return false;
    } finally {
      this.arrivals.value--;
    }
  }

  private showDraft(draft: Draft): void {
    this.show(draft.workspace);
    this.notice.value = undefined;
    this.keeper.switchTo(draft);
  }

  /** Shows other work. What was shown stays among the drafts, or else the user is asked. */
  open(draft: Draft): boolean {
    this.keeper.save();
    const question = "The browser could not store your edits. Discard them?";
    if (this.keeper.isAtRisk.peek() && !confirm(question)) return false;
    this.showDraft(draft);
    this.runNow();
    return true;
  }

  async openFiles(files: File[]): Promise<void> {
    await this.whileBusy(async () => {
      const { workspace, remarks, displaced } = await openFiles(files, () => this.workspace);
      if (!this.open({ workspace, stamp: undefined })) return false;
      this.keeper.noteEdit();
      const offer = displaced && { label: "Restore them", apply: () => this.restore(displaced) };
      if (remarks.length > 0) this.notice.value = { text: remarks.join(" "), offer };
      return true;
    });
  }

  /** With new editors, so that the panes which are no longer empty open. */
  private restore(displaced: Partial<Work>): void {
    this.show({ ...this.workspace, ...displaced });
    this.notice.value = undefined;
    this.keeper.noteEdit();
    this.runNow();
  }

  override edit(change: Partial<Work>): void {
    super.edit(change);
    this.keeper.noteEdit();
    // Taken up now, an offer could overwrite the edit.
    if (this.notice.peek()?.offer) this.notice.value = undefined;
  }

  override move(change: Partial<Position>): void {
    super.move(change);
    this.keeper.saveSoon();
  }
}
