import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { requireOnPath } from "../../scripts/support/commands.ts";
import { mainJobModule } from "./main-job.js";

export const pageOf = (script, head = "") =>
  `<!doctype html>${head}<script type="module" src="${script}"></script>`;

/** A page that shows the main job's result. */
export const pageFiles = {
  "job.js": mainJobModule,
  "page.js": `import { result } from "./job.js";\nresult.then((text) => { window.result = text; });`,
  "index.html": pageOf("./page.js"),
};

/** Serves `folder` to a browser. `resultAt` gives a page's `window.result`, or its first error. */
export async function browse(folder) {
  const browser = await chromium.launch({
    executablePath: requireOnPath("chromium", "Install it."),
  });
  const server = createServer(sirv(folder, { dev: true })).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    async resultAt(path, base = `http://127.0.0.1:${server.address().port}/`) {
      const page = await browser.newPage();
      const failure = new Promise((resolve) =>
        page.on("pageerror", (error) => resolve(String(error))),
      );
      await page.goto(new URL(path, base).href);
      const result = page.waitForFunction(() => window.result, null, { timeout: 120_000 });
      return Promise.race([failure, result.then((handle) => handle.jsonValue())]);
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
