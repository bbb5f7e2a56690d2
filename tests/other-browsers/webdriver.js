// As much of https://www.w3.org/TR/webdriver2 as the tests need.

import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { requireOnPath } from "../../scripts/support/commands.ts";
import { listen, serveSite } from "../browser/support/servers.js";

const control = "\uE009";

const drivers = {
  firefox: () => ({
    command: [requireOnPath("geckodriver", "Testing Firefox needs it, and Firefox itself.")],
    capabilities: { "moz:firefoxOptions": { args: ["-headless"] } },
  }),
  webkit: () => ({
    command: [
      requireOnPath("xvfb-run", "WebKit has no headless mode: install Debian's xvfb and xauth."),
      "--auto-servernum",
      "--server-args=-screen 0 1440x900x24",
      requireOnPath("WebKitWebDriver", "Testing WebKit needs Debian's webkit2gtk-driver."),
    ],
    capabilities: {},
  }),
};

async function send(method, url, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

class Tab {
  constructor(session, site) {
    Object.assign(this, { session, site });
  }

  post = (path, body = {}) => send("POST", `${this.session}/${path}`, body);
  evaluate = (code, ...args) =>
    this.post("execute/sync", { script: `return (${code})(...arguments)`, args });

  async open(path) {
    await this.post("url", { url: "about:blank" });
    await this.post("url", { url: new URL(path, this.site.url).href });
  }

  /** Without loading the page again. */
  follow = (fragment) => this.evaluate((fragment) => location.assign(fragment), fragment);

  async act(xpath, action, body) {
    const element = await this.post("element", { using: "xpath", value: xpath });
    await this.post(`element/${Object.values(element)[0]}/${action}`, body);
  }

  press = (name) => this.act(`//button[normalize-space()="${name}"]`, "click");
  type = (label, text) => this.act(`//*[@aria-label="${label}"]`, "value", { text });
  selectAll = (label) => this.type(label, `${control}a`);

  /** The text of what has that label, in the page or in its first embed. */
  text = (label) =>
    this.evaluate((label) => {
      const root = document.querySelector("mlir-lab-playground")?.shadowRoot ?? document;
      return root.querySelector(`[aria-label="${label}"]`)?.textContent ?? "";
    }, label);

  value = (label) =>
    this.evaluate((label) => document.querySelector(`[aria-label="${label}"]`)?.value ?? "", label);

  shows = (label, pattern) => expect.poll(() => this.text(label), label).toMatch(pattern);
}

export const test = base.extend({
  session: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
    async ({}, use, { project }) => {
      const { command, capabilities } = drivers[project.name]();
      const { origin, close } = await listen();
      close();
      const [program, ...args] = [...command, `--port=${new URL(origin).port}`];
      const driver = spawn(program, args, { stdio: "ignore", detached: true });
      try {
        await expect(() => send("GET", `${origin}/status`)).toPass({ timeout: 60_000 });
        const { sessionId } = await send("POST", `${origin}/session`, {
          capabilities: { alwaysMatch: { ...capabilities, timeouts: { implicit: 60_000 } } },
        });
        const session = `${origin}/session/${sessionId}`;
        await send("POST", `${session}/window/rect`, { width: 1440, height: 900 });
        await use(session);
        await send("DELETE", session);
      } finally {
        process.kill(-driver.pid);
      }
    },
    { scope: "worker" },
  ],

  /** On an origin of its own, and so with empty storage. */
  tab: async ({ session }, use, testInfo) => {
    const site = await serveSite(undefined, { "access-control-allow-origin": "*" });
    const tab = new Tab(session, site);
    // Speed is not tested.
    await tab.open("/blank");
    await tab.evaluate(() => {
      localStorage["mlir-lab/preferences"] = '{"version":1,"timeLimit":600}';
    });
    await use(tab);
    if (testInfo.status !== "passed") {
      const picture = await send("GET", `${session}/screenshot`);
      writeFileSync(testInfo.outputPath("failure.png"), picture, "base64");
    }
    site.close();
  },
});
