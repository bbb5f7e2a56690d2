// What belongs to the person and the device, and so is in no link.

import { effect, signal } from "@preact/signals";
import * as v from "valibot";
import { between, oneOf, read } from "../protocol/schemas.ts";

export const longestTimeLimit = 600;

const schema = v.object({
  theme: v.nullish(oneOf("system", "light", "dark"), "system"),
  textSize: v.nullish(oneOf("normal", "large", "largest"), "normal"),
  /** In seconds. */
  timeLimit: v.nullish(between(1, longestTimeLimit), 10),
});

type Preferences = v.InferOutput<typeof schema>;

const key = "mlir-lab/preferences";

function readStored(): Preferences | undefined {
  try {
    return read(schema, JSON.parse(localStorage.getItem(key) ?? ""));
  } catch {
    return undefined;
  }
}

export const preferences = signal(readStored() ?? read(schema, {}));

export function prefer(change: Partial<Preferences>): void {
  // A tab that was asleep has not heard of what others have stored.
  preferences.value = { ...(readStored() ?? preferences.peek()), ...change };
  try {
    localStorage.setItem(key, JSON.stringify({ version: 1, ...preferences.peek() }));
  } catch {
    // Without storage they last until the page is closed.
  }
}

/** Keeps the page's theme and text size, and the time limit of its engine if it has one. */
export function followPreferences(engine?: { timeLimit: number }): void {
  addEventListener("storage", (event) => {
    if (event.key === key) preferences.value = readStored() ?? preferences.peek();
  });
  effect(() => {
    const { theme, textSize, timeLimit } = preferences.value;
    Object.assign(document.documentElement.dataset, { theme, textSize });
    if (engine) engine.timeLimit = timeLimit;
  });
}
