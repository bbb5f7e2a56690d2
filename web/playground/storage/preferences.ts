// What belongs to the person and the device, and so is in no link.

import { effect, signal } from "@preact/signals";
import type { EngineClient } from "../engine/engine-client.ts";
import { between, oneOf, record, withDefault } from "../protocol/shapes.ts";

export const longestTimeLimit = 600;

const shape = record({
  theme: withDefault(oneOf("system", "light", "dark"), "system" as const),
  textSize: withDefault(oneOf("normal", "large", "largest"), "normal" as const),
  /** In seconds. */
  timeLimit: withDefault(between(1, longestTimeLimit), 10),
});

type Preferences = ReturnType<typeof shape>;

const key = "mlir-lab/preferences";

function readStored(): Preferences | undefined {
  try {
    return shape(JSON.parse(localStorage.getItem(key) ?? ""));
  } catch {
    return undefined;
  }
}

export const preferences = signal(readStored() ?? shape({}));

export function prefer(change: Partial<Preferences>): void {
  // A tab that was asleep has not heard of what others have stored.
  preferences.value = { ...(readStored() ?? preferences.peek()), ...change };
  try {
    localStorage.setItem(key, JSON.stringify({ version: 1, ...preferences.peek() }));
  } catch {
    // Without storage they last until the page is closed.
  }
}

export function followPreferences(engine: EngineClient): void {
  addEventListener("storage", (event) => {
    if (event.key === key) preferences.value = readStored() ?? preferences.peek();
  });
  effect(() => {
    const { theme, textSize, timeLimit } = preferences.value;
    Object.assign(document.documentElement.dataset, { theme, textSize });
    engine.timeLimit = timeLimit;
  });
}
