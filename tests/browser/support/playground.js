import { deflateSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";
import { serveSite } from "./servers.js";

export { expect };

/** A share link's fragment, made from the description in docs/playground.md. */
export function fragmentOf(state) {
  return `#share=${deflateSync(JSON.stringify({ version: 1, ...state })).toString("base64url")}`;
}

/** One tab of the playground, as a user handles it. */
export class Playground {
  constructor(page) {
    this.page = page;
    this.status = page.getByRole("status", { name: "Status" });
    this.output = this.text("Output");
    this.problems = this.region("Problems");
    this.notice = page.getByRole("main").getByRole("alert").first();
    this.console = this.region("Console");
  }

  text = (name) => this.page.getByRole("textbox", { name, exact: true });
  region = (name) => this.page.getByRole("region", { name, exact: true });
  button = (name) => this.page.getByRole("button", { name, exact: true });
  editor = (title) => this.text(`${title} editor`);

  async settle() {
    await expect(this.status).toHaveAttribute("aria-busy", "false");
    await expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);
  }

  async open(fragment = "") {
    await this.page.goto(`./${fragment}`);
    // A page that is already open is at rest until it takes the link out of its address.
    if (fragment.startsWith("#")) await this.page.waitForFunction(() => !location.hash);
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  /** Takes paths, or pairs of a name and its content. */
  async openFiles(...files) {
    const asFile = ([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    const given = files.map((file) => (Array.isArray(file) ? asFile(file) : file));
    await this.page.locator("input[type=file]").setInputFiles(given);
    await this.settle();
  }

  openExample = (id) => this.open(`#example=${id}`);
  openState = (state) => this.open(fragmentOf(state));

  /** For jobs that a busy machine may not finish within the usual limit. */
  async liftTimeLimit() {
    await this.page.addInitScript(() => {
      if (window === top) localStorage["mlir-lab/preferences"] = '{"version":1,"timeLimit":600}';
    });
  }

  async show(tab) {
    await this.page.getByRole("tab", { name: tab }).click();
    await this.settle();
  }

  /** Replaces all the text of an editor. */
  async write(title, text) {
    await this.region(title).waitFor();
    const toggle = this.region(title).getByRole("button", { expanded: false });
    if (await toggle.count()) await toggle.click();
    await this.editor(title).press("ControlOrMeta+a");
    // Inserting nothing does not always remove the selection.
    await (text ? this.page.keyboard.insertText(text) : this.page.keyboard.press("Delete"));
  }

  async download(name) {
    const started = this.page.waitForEvent("download");
    await this.button(`Download ${name}`).click();
    return started;
  }
}

class Course extends Playground {
  lesson = this.page.getByRole("article", { name: "Lesson" });
  lessonsButton = this.page.getByRole("button", { name: /^Lessons/ });

  passes = this.page.getByRole("combobox", { name: "Passes" });

  /** Replaces the text of one of a lesson's files. */
  async writeFile(name, text) {
    if (name === "pipeline.txt") return this.passes.fill(text.trim());
    const titles = { input: "Input", patterns: "Patterns", script: "Script", dialect: "Dialect" };
    const title = titles[name.split(".")[0]];
    if (!title) await this.region("Dialect").getByRole("button", { name }).click();
    await this.write(title ?? "Dialect", text);
  }

  open = (rest = "") => super.open(`course.html${rest}`);

  /** Returns the feedback, once it is complete. */
  async check() {
    await this.button("Check").click();
    await this.settle();
    return this.region("Feedback");
  }
}

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),

  /** The console errors that a test brings about on purpose. Any other fails it. */
  expectedErrors: [undefined, { option: true }],
  consoleCheck: [
    async ({ context, expectedErrors }, use) => {
      const errors = [];
      context.on("weberror", (event) => errors.push(String(event.error())));
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      await use();
      expect(errors.filter((error) => !expectedErrors?.test(error))).toEqual([]);
    },
    { auto: true },
  ],

  /** A service worker answers before a test's routes can, so only its own tests have one. */
  worksOffline: [false, { option: true }],
  context: async ({ context, worksOffline }, use) => {
    if (!worksOffline) await context.addInitScript("delete Navigator.prototype.serviceWorker");
    await use(context);
  },

  playground: ({ page }, use) => use(new Playground(page)),
  course: ({ page }, use) => use(new Course(page)),
});
