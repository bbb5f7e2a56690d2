// A student's work on each lesson, in localStorage. docs/teaching.md describes the format.

import { signal } from "@preact/signals";
import {
  count,
  flag,
  optional,
  record,
  type Shape,
  text,
  withDefault,
} from "../protocol/shapes.ts";
import { askToKeepStorage } from "../storage/persistence.ts";

const version = 1;

/** The texts that differ from the starter's. */
const texts = record({
  ir: optional(text),
  patterns: optional(text),
  script: optional(text),
  dialect: optional(text),
});

const readVersion = record({ version: withDefault(count, version) });

const readEntry = record({
  texts: (value: unknown) => texts(value ?? {}),
  passed: withDefault(flag, false),
  /** Fingerprints of what the pass was earned on, and with. An entry may have a pass without them. */
  passedTests: optional(text),
  passedAnswer: optional(text),
  hintsShown: withDefault(count, 0),
});

export type Entry = ReturnType<typeof readEntry>;

/** Two courses on one host may have lessons of the same name. */
const keyOf = (id: string) => `mlir-lab/progress${new URL(".", location.href).pathname}${id}`;

function load<T>(key: string, shape: Shape<T>): T {
  try {
    return shape(JSON.parse(localStorage.getItem(key) ?? ""));
  } catch {
    return shape({});
  }
}

/** What a newer version has stored is left as it is. */
function store(key: string, fields: object): boolean {
  try {
    if (load(key, readVersion).version > version) return false;
    localStorage.setItem(key, JSON.stringify({ version, ...fields }));
    askToKeepStorage();
    return true;
  } catch {
    return false;
  }
}

const studentKey = "mlir-lab/student";
export const loadStudentName = () => load(studentKey, record({ name: withDefault(text, "") })).name;
export const storeStudentName = (name: string) => store(studentKey, { name });

/** Names only what it changes, also among the texts, so that it undoes nothing of another tab's. */
type Change = Partial<Omit<Entry, "texts">> & { texts?: Partial<Entry["texts"]> };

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
    return merge(load(keyOf(id), readEntry), this.isAtRisk ? this.unsaved.get(id) : undefined);
  }

  update(id: string, change: Change): void {
    if (store(keyOf(id), merge(this.of(id), change))) this.unsaved.delete(id);
    else this.unsaved.set(id, merge(this.unsaved.get(id) ?? {}, change));
    this.changes.value++;
  }
}
