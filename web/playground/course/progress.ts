// A student's work on each lesson, in localStorage. docs/teaching.md describes the format.

import { signal } from "@preact/signals";
import { count, flag, optional, record, text, withDefault } from "../engine/shapes.ts";

const version = 1;

/** The texts that differ from the starter's. */
const texts = record({
  ir: optional(text),
  patterns: optional(text),
  script: optional(text),
  dialect: optional(text),
});

const readEntry = record({
  version: withDefault(count, version),
  texts: (value: unknown) => texts(value ?? {}),
  passed: withDefault(flag, false),
  hintsShown: withDefault(count, 0),
});

export type Entry = ReturnType<typeof readEntry>;

/** Two courses on one host may have lessons of the same name. */
const keyOf = (id: string) => `mlir-lab/progress${new URL(".", location.href).pathname}${id}`;

function load(id: string): Entry {
  try {
    return readEntry(JSON.parse(localStorage.getItem(keyOf(id)) ?? ""));
  } catch {
    return readEntry({});
  }
}

/** What a newer version has stored is left as it is. */
function store(id: string, entry: Entry): boolean {
  try {
    if (load(id).version > version) return false;
    localStorage.setItem(keyOf(id), JSON.stringify(entry));
    return true;
  } catch {
    return false;
  }
}

export class Progress {
  /** Changes that the browser has refused to store. They last until the page is closed. */
  private readonly unsaved = new Map<string, Entry>();
  private readonly changes = signal(0);

  constructor(onChangeElsewhere: () => void) {
    addEventListener("storage", () => {
      this.changes.value++;
      onChangeElsewhere();
    });
    addEventListener("beforeunload", (event) => this.isAtRisk && event.preventDefault());
  }

  get isAtRisk(): boolean {
    this.changes.value;
    return this.unsaved.size > 0;
  }

  of(id: string): Entry {
    return (this.isAtRisk && this.unsaved.get(id)) || load(id);
  }

  update(id: string, change: Partial<Entry>): void {
    const entry = { ...this.of(id), ...change };
    if (store(id, entry)) this.unsaved.delete(id);
    else this.unsaved.set(id, entry);
    this.changes.value++;
  }
}
