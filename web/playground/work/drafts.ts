// Each piece of edited work is a draft in localStorage. Each tab also keeps what it shows in its own
// sessionStorage, so that a reload gives back exactly that, whatever other tabs have done.

import { count, optional, record, text } from "../engine/shapes.ts";
import { deserialize, serialize, type Workspace } from "./workspace.ts";

/** Names one saved state of a draft. */
const readStamp = record({ id: text, savedAt: count });
export type Stamp = ReturnType<typeof readStamp>;

export interface Draft {
  workspace: Workspace;
  /** Undefined for an example or a link that has not been edited. */
  stamp: Stamp | undefined;
}

const draftPrefix = "mlir-lab/draft/";
const tabKey = "mlir-lab/tab";

function encode({ workspace, stamp }: Draft): string {
  return serialize({ ...workspace, stamp } as Workspace);
}

/** What is damaged, or from a newer version, is left where it is. Storage may also be forbidden. */
function read(storage: () => Storage, key: string): Draft | undefined {
  try {
    const json = storage().getItem(key) ?? "";
    return { workspace: deserialize(json), stamp: optional(readStamp)(JSON.parse(json).stamp) };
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
    .map((key) => read(() => localStorage, key))
    .flatMap((draft) => (draft?.stamp ? { ...draft, stamp: draft.stamp } : []))
    .sort((a, b) => b.stamp.savedAt - a.stamp.savedAt);
}

/** False once another tab has changed or deleted the draft. */
export function isCurrent({ id, savedAt }: Stamp): boolean {
  return read(() => localStorage, draftPrefix + id)?.stamp?.savedAt === savedAt;
}

/** Overwrites the draft only if nobody else has touched it; otherwise makes a new one. May throw. */
export function saveDraft({ workspace, stamp: previous }: Draft): Stamp {
  const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
  const id = previous && isCurrent(previous) ? previous.id : newId();
  const stamp = { id, savedAt: Math.max(Date.now(), (previous?.savedAt ?? 0) + 1) };
  localStorage.setItem(draftPrefix + id, encode({ workspace, stamp }));
  return stamp;
}

export function deleteDraft({ id }: Stamp): void {
  localStorage.removeItem(draftPrefix + id);
}

export function readTab(): Draft | undefined {
  return read(() => sessionStorage, tabKey);
}

/** May throw. */
export function saveTab(draft: Draft): void {
  sessionStorage.setItem(tabKey, encode(draft));
}

/** So that a reload does not bring back something older than the newest draft. */
export function forgetTab(): void {
  if (readTab()) sessionStorage.removeItem(tabKey);
}
