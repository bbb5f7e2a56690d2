import { signal } from "@preact/signals";
import { examples, workspaceOf } from "../examples/catalog.ts";
import type { Draft } from "../work/drafts.ts";
import { withFiles } from "../work/files.ts";
import { Keeper, lastDraft } from "../work/keeper.ts";
import { decodeLink, linkPrefix } from "../work/share-link.ts";
import type { Position, Work, Workspace } from "../work/workspace.ts";
import { LiveWork } from "./live-work.ts";

const examplePrefix = "#example=";

/** The work on the playground's page: where it comes from, and that it is kept. */
export class Session extends LiveWork {
  readonly notice = signal<string | undefined>(undefined);
  readonly keeper = new Keeper(() => this.workspace);

  async start(): Promise<void> {
    const last = lastDraft() ?? { workspace: workspaceOf(examples[0]), stamp: undefined };
    this.showDraft(last);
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
    return this.whileBusy(async () => {
      const workspace = await this.readFragment(hash);
      return workspace !== undefined && this.open({ workspace, stamp: undefined });
    });
  }

  /** What `opening` throws becomes the notice. */
  private async whileBusy(opening: () => Promise<boolean>): Promise<boolean> {
    this.arrivals.value++;
    try {
      return await opening();
    } catch (error) {
      this.notice.value = (error as Error).message;
      return false;
    } finally {
      this.arrivals.value--;
    }
  }

  private showDraft({ workspace, stamp }: Draft): void {
    this.show(workspace);
    this.notice.value = undefined;
    this.keeper.switchTo(stamp);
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
      const workspace = await withFiles(this.workspace, files);
      if (!this.open({ workspace, stamp: undefined })) return false;
      this.keeper.noteEdit();
      return true;
    });
  }

  override edit(change: Partial<Work>): void {
    super.edit(change);
    this.keeper.noteEdit();
  }

  override move(change: Partial<Position>): void {
    super.move(change);
    this.keeper.saveSoon();
  }
}
