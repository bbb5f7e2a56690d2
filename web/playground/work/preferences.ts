// What belongs to the person and the device, and so is in no link.

import { between, oneOf, record, withDefault } from "../engine/shapes.ts";

export const longestTimeLimit = 600;

const shape = record({
  theme: withDefault(oneOf("system", "light", "dark"), "system" as const),
  textSize: withDefault(oneOf("normal", "large", "largest"), "normal" as const),
  /** In seconds. */
  timeLimit: withDefault(between(1, longestTimeLimit), 10),
});

export type Preferences = ReturnType<typeof shape>;

const key = "mlir-lab/preferences";

export function readPreferences(): Preferences {
  try {
    return shape(JSON.parse(localStorage.getItem(key) ?? ""));
  } catch {
    return shape({});
  }
}

export function savePreferences(preferences: Preferences): void {
  try {
    localStorage.setItem(key, JSON.stringify({ version: 1, ...preferences }));
  } catch {
    // Without storage they last until the page is closed.
  }
}

export function applyAppearance({ theme, textSize }: Preferences): void {
  Object.assign(document.documentElement.dataset, { theme, textSize });
}
