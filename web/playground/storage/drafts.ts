// Each piece of edited work is a draft in localStorage. Each tab also keeps what it shows in its own
// sessionStorage, so that a reload gives back exactly that, whatever other tabs have done.

import * as v from "valibot";
import { count, optional, read, text } from "../protocol/schemas.ts";
import { deserialize, serialize, type Workspace } from "../work/workspace.ts";
import { askToKeepStorage } from "./persistence.ts";

/** Names one saved state of a draft. */
const stampSchema = v.object({ id: text, savedAt: count });
export type Stamp = v.InferOutput<typeof stampSchema>;

/** What storage holds beside the workspace. */
const bookkeeping = v.object({
  stamp: optional(stampSchema),
  isOwn: v.pipe(v.nullish(v.unknown(), false), v.toBoolean()),
});

export interface Draft {
  workspace: Workspace;
  /** Undefined for an example or a link that has not been edited. */
  stamp: Stamp | undefined;
  /** That state was written in this tab, and not only shown in it. */
  isOwn?: boolean | undefined;
}

const draftPrefix = "mlir-lab/draft/";
const tabKey = "mlir-lab/tab";

function encode({ workspace, stamp, isOwn }: Draft): string {
  return serialize({ ...workspace, stamp, isOwn } as Workspace);
}

/** What is damaged, or from a newer version, is left where it is. Storage may also be forbidden. */
function load(storage: () => Storage, key: string): Draft | undefined {
  try {
    const json = storage().getItem(key) ?? "";
    return { workspace: deserialize(json), ...read(bookkeeping, JSON.parse(json)) };
  } catch {
    return undefined;
  }
}

function draftKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(draftPrefix));
  } catch {
    return [];
  }
}

/** Newest first. */
export function listDrafts(): (Draft & { stamp: Stamp })[] {
  return draftKeys()
    .map((key) => load(() => localStorage, key))
    .flatMap((draft) => (draft?.stamp ? { ...draft, stamp: draft.stamp } : []))
    .sort((a, b) => b.stamp.savedAt - a.stamp.savedAt);
}

/** What has become of a saved state: another tab may have gone on with its draft, or deleted it. */
export function fateOf({ id, savedAt }: Stamp): "current" | "overwritten" | "deleted" {
  const stored = load(() => localStorage, draftPrefix + id)?.stamp;
  if (!stored) return "deleted";
  return stored.savedAt === savedAt ? "current" : "overwritten";
}

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

function store(workspace: Workspace, stamp: Stamp): Stamp {
  localStorage.setItem(draftPrefix + stamp.id, encode({ workspace, stamp }));
  askToKeepStorage();
  return stamp;
}

/** Overwrites the draft only if nobody else has touched it; otherwise makes a new one. May throw. */
export function saveDraft(workspace: Workspace, previous: Stamp | undefined): Stamp {
  const id = previous && fateOf(previous) === "current" ? previous.id : newId();
  return store(workspace, { id, savedAt: Math.max(Date.now(), (previous?.savedAt ?? 0) + 1) });
}

/** Makes an overwritten state a draft of its own, as old as it was. May throw. */
export function rescueDraft(workspace: Workspace, { savedAt }: Stamp): Stamp {
  return store(workspace, { id: newId(), savedAt });
}

export function deleteDraft({ id }: Stamp): void {
  localStorage.removeItem(draftPrefix + id);
}

export function readTab(): Draft | undefined {
  return load(() => sessionStorage, tabKey);
}

/** May throw. */
export function saveTab(draft: Draft): void {
  sessionStorage.setItem(tabKey, encode(draft));
}

/** So that a reload does not bring back something older than the newest draft. */
export function forgetTab(): void {
  if (readTab()) sessionStorage.removeItem(tabKey);
}
