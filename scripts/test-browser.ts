// Runs tests/browser in the Chromium on PATH, against the built playground. Arguments go to Playwright.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { findChromium } from "./support/chromium.ts";
import { announce, executePackage, runScript, SetupError } from "./support/commands.ts";
import { distFolder } from "./support/paths.ts";

await runScript(() => {
  findChromium();
  if (!existsSync(join(distFolder, "playground/index.html"))) {
    throw new SetupError("the playground has not been built; run 'npm run build'");
  }
  announce("Testing the playground in Chromium");
  executePackage("playwright", ["test", ...process.argv.slice(2)]);
});
