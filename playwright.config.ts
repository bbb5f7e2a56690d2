import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/support/chromium.ts";

export default defineConfig({
  testDir: "tests/browser",
  workers: 2,
  reporter: "list",
  forbidOnly: true,
  // Only a hang should run into these; speed is not tested.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: {
      executablePath: findChromium(),
    },
  },
});
