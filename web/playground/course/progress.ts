// A student's work on each lesson, in localStorage. docs/teaching.md describes the format.

import { signal } from "@preact/signals";
import * as v from "valibot";
import { count, flag, optional, read, text } from "../protocol/schemas.ts";
import { askToKeepStorage } from "../storage/persistence.ts";

const latestVersion = 2;

const keysOfVersion1 = ["ir", "patterns", "script", "dialect"];

/** The texts that differ from the starter's, by the keys of lesson-work.ts. */
const texts = v.record(text, optional(text));

const versioned = v.object({ version: v.nullish(count, 1) });

const entry = v.object({
  texts: v.nullish(texts, {}),
  passed: v.nullish(flag, false),
  /** Fingerprints of what the pass was earned on, and with. An entry may have a pass without them. */
  passedTests: optional(text),
  passedAnswer: optional(text),
  hintsShown: v.nullish(count, 0),
});

export type Entry = v.InferOutput<typeof entry>;

/** Two courses on one host may have lessons of the same name. */
const keyOf = (id: string) => `mlir-lab/progress${new URL(".", location.href).pathname}${id}`;

function load<T>(key: string, schema: v.GenericSchema<unknown, T>): T {
  try {
    return read(schema, JSON.parse(localStorage.getItem(key) ?? ""));
  } catch {
    return read(schema, {});
  }
}

/** What a newer version has stored is left as it is. */
function store(key: string, fields: object, version = 1): boolean {
  try {
    if (load(key, versioned).version > latestVersion) return false;
    localStorage.setItem(key, JSON.stringify({ version, ...fields }));
    askToKeepStorage();
    return true;
  } catch {
    return false;
  }
}

const studentKey = "mlir-lab/student";
const student = v.object({ name: v.nullish(text, "") });
export const loadStudentName = () => load(studentKey, student).name;
export const storeStudentName = (name: string) => store(studentKey, { name });

/** Names only what it changes, also among the texts, so that it undoes nothing of another tab's. */
type Change = Partial<Entry>;

function merge<T extends Change>(base: T, change: Change = {}): T {
  return { ...base, ...change, texts: { ...base.texts, ...change.texts } };
}

export class Progress {
  /** Changes that the browser has refused to store. They last until the page is closed. */
  private readonly unsaved = new Map<string, Change>();
  private readonly changes = signal(0);

  constructor(onChangeElsewhere: () => void) {
    const catchUp = () => {
      this.changes.value++;
      onChangeElsewhere();
    };
    addEventListener("storage", catchUp);
    // A page that was frozen, or kept for the Back button, has missed those events.
    document.addEventListener("visibilitychange", catchUp);
    addEventListener("beforeunload", (event) => this.isAtRisk && event.preventDefault());
  }

  get isAtRisk(): boolean {
    this.changes.value;
    return this.unsaved.size > 0;
  }

  of(id: string): Entry {
    return merge(load(keyOf(id), entry), this.isAtRisk ? this.unsaved.get(id) : undefined);
  }

  update(id: string, change: Change): void {
    const merged = merge(this.of(id), change);
    // A site that is put back to an earlier release can still read what fits version 1.
    const fitsVersion1 = Object.keys(merged.texts).every((key) => keysOfVersion1.includes(key));
    if (store(keyOf(id), merged, fitsVersion1 ? 1 : latestVersion)) this.unsaved.delete(id);
    else this.unsaved.set(id, merge(this.unsaved.get(id) ?? {}, change));
    this.changes.value++;
  }
}
