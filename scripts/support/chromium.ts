import { requireOnPath } from "./commands.ts";

export function findChromium(): string {
  return requireOnPath("chromium", "Install it to run the browser tests.");
}
