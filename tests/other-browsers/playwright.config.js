// Playwright only runs these tests: the browsers that people install are driven through WebDriver.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  workers: 1,
  reporter: "list",
  timeout: 300_000,
  expect: { timeout: 60_000 },
  projects: [{ name: "firefox" }, { name: "webkit" }],
});
