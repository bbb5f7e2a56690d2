import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { seriousViolations } from "./support/axe.js";
import { test as base, expect, fragmentOf, Playground } from "./support/playground.js";
import { listen, serveSite } from "./support/servers.js";

const embed = (number, attributes = "") => `<mlir-lab-playground ${attributes}>
  <script type="text/plain" data-file="input.mlir">
    func.func @f() -> i32 {
      %a = arith.constant ${number} : i32
      %r = arith.muli %a, %a : i32
      return %r : i32
    }
  </script>
</mlir-lab-playground>`;

/** A blog on an origin of its own, with styles and key handlers that an embed must get along with. */
const test = base.extend({
  blog: async ({ page }, use) => {
    const site = await serveSite(undefined, { "access-control-allow-origin": "*" });
    let body = "";
    const blog = await listen((_, response) =>
      response.setHeader("content-type", "text/html; charset=utf-8").end(`<!doctype html>
        <html lang="en"><title>Blog</title><link rel="icon" href="data:,">
        <style>html { font-size: 62.5% } body { font: italic 40px serif; text-align: center }</style>
        <script>keys = []; addEventListener("keydown", ({ key }) => keys.push(key))</script>
        ${body}`),
    );
    const embeds = page.locator("mlir-lab-playground");
    await use({
      site,
      script: `<script type="module" src="${site.url}embed.js"></script>`,
      open(html) {
        body = html;
        return page.goto(blog.origin);
      },
      embed: (index) => new Playground(embeds.nth(index)),
    });
    site.close();
    blog.close();
  },
});

test("ten embeds share one download, which waits until one is seen", async ({ blog, page }) => {
  const downloads = [];
  blog.site.server.on("request", ({ url }) => downloads.push(url));
  const numbers = Array.from({ length: 10 }, (_, index) => index + 2);
  await blog.open(
    `${blog.script}<p style="height: 200vh"></p>${numbers.map((n) => embed(n)).join("")}`,
  );
  await page.evaluate(() => customElements.whenDefined("mlir-lab-playground").then(() => {}));
  expect(downloads.filter((url) => url.endsWith(".wasm"))).toEqual([]);

  for (const [index, number] of numbers.entries()) {
    await blog.embed(index).page.scrollIntoViewIfNeeded();
    await expect(blog.embed(index).output).toContainText(`constant ${number * number} :`);
  }
  expect(downloads.filter((url) => url.endsWith(".wasm"))).toHaveLength(1);
  expect(new Set(downloads).size).toBe(downloads.length);
  await expect(page.locator("iframe")).toHaveCount(1);
  expect(await page.evaluate(() => [localStorage.length, document.activeElement.tagName])).toEqual([
    0,
    "BODY",
  ]);
});

test("embeds share the full engine, and only those that need it show its download", async ({
  blog,
  page,
}) => {
  const downloads = [];
  blog.site.server.on("request", ({ url }) => url.includes("mlir-lab-full") && downloads.push(url));
  const held = new Promise((resolve) => page.route("**/mlir-lab-full*", resolve, { times: 1 }));
  const lowering = 'pipeline="builtin.module(convert-to-llvm)"';
  const gap = '<p style="height: 200vh"></p>';
  await blog.open(blog.script + [embed(3), embed(4, lowering), embed(5, lowering)].join(gap));
  await expect(blog.embed(0).output).toContainText("constant 9");

  await blog.embed(1).page.scrollIntoViewIfNeeded();
  await expect(blog.embed(1).page.getByRole("progressbar")).toBeVisible();
  await expect(blog.embed(0).output).toContainText("constant 9");
  await (await held).continue();
  await expect(blog.embed(1).output).toContainText("llvm.mlir.constant(16");
  await blog.embed(2).page.scrollIntoViewIfNeeded();
  await expect(blog.embed(2).output).toContainText("llvm.mlir.constant(25");
  expect(downloads).toHaveLength(1);
  expect(await page.evaluate(() => caches.keys())).toEqual([]);
});

test("an embed takes keys only while it has the focus", async ({ blog, page }) => {
  const timeline = 'view="timeline" step="1"';
  await blog.open(blog.script + embed(3, timeline) + embed(4, timeline));
  const [first, second] = [blog.embed(0), blog.embed(1)];
  const keysSeen = () => page.evaluate(() => keys.splice(0));
  for (const { page } of [first, second]) await expect(page).toContainText("Step 1 of");

  await page.keyboard.press("ArrowLeft");
  expect(await keysSeen()).toEqual(["ArrowLeft"]);

  await first.button("Next step").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("PageDown");
  await expect(first.page).toContainText("Step 2 of");
  await expect(second.page).toContainText("Step 1 of");
  expect(await keysSeen()).toEqual(["PageDown"]);

  await first.editor("Input").press("ControlOrMeta+End");
  await page.keyboard.type(" nonsense");
  await expect(first.problems).toContainText("nonsense");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Space");
  expect((await keysSeen()).filter((key) => key !== "Escape")).toEqual([" "]);
});

test("the example of docs/embedding.md runs, and leads to the playground", async ({
  blog,
  page,
}) => {
  const [, html] = /```html\n(.*?)```/s.exec(readFileSync("docs/embedding.md", "utf8"));
  await blog.open(html.replace("https://example.org/mlir/", blog.site.url));
  await expect(blog.embed(0).output).toContainText("arith.addf");
  await expect(blog.embed(0).status).toHaveCSS("font-size", "13px");
  await expect(blog.embed(0).status).toHaveCSS("font-style", "normal");
  expect(await seriousViolations(page)).toEqual([]);

  await page.goto(
    await page.getByRole("link", { name: "Open in the playground" }).getAttribute("href"),
  );
  await expect(new Playground(page).output).toContainText("arith.addf");
});

test("Share gives the code of an embed, whose script runs", async ({ blog, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(blog.site.url);
  const playground = new Playground(page);
  await playground.button("Share").click();
  await playground.button("Copy embed code").click();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toContain(blog.site.url);
  await blog.open(await copied());
  await expect(blog.embed(0).output).toContainText("value = 8");
});

test("without the clipboard, Share shows the embed's code", async ({ playground, page }) => {
  await page.addInitScript("delete Navigator.prototype.clipboard");
  await playground.open();
  await playground.button("Share").click();
  await playground.button("Copy embed code").click();
  const field = page.getByRole("textbox", { name: "Copy it from here" });
  await expect(field).toBeFocused();
  expect(await field.evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd))).toMatch(
    /^<script .*embed\.js.*<mlir-lab-playground link="#share=.*playground>$/s,
  );
});

test("in Structs, Share gives the struct and nothing else", async ({ playground, page }) => {
  const struct = "!llvm.struct<(i8, f64)>";
  await playground.openState({ view: "result", ir: "// private", title: "Private", struct });
  await playground.button("Structs").click();
  await playground.button("Share").click();
  const link = await playground.text("Link").inputValue();
  const content = JSON.parse(inflateSync(Buffer.from(link.split("#share=")[1], "base64url")));
  expect(content).toMatchObject({ view: "structs", struct, ir: "", title: "Untitled" });
  await expect(page.getByRole("button", { name: /^Copy/ }).first()).toHaveText("Copy link");
  await expect(playground.button("Copy embed code")).toHaveCount(0);
});

test("children and attributes change only their own part of a link", async ({ blog }) => {
  const link = fragmentOf({
    ir: '"t.old"() : () -> ()',
    patterns: "// PDL",
    patternLanguage: "pdl",
    options: { allowUnregisteredDialects: true },
  });
  await blog.open(`${blog.script}
    <mlir-lab-playground link="${link}" options='{"topDown": true}'>
      <pre data-file="patterns.pdll">Pattern => replace op&lt;t.old> with op&lt;t.new>;</pre>
    </mlir-lab-playground>
    <mlir-lab-playground link="${blog.site.url}#example=first-pattern"></mlir-lab-playground>`);
  await expect(blog.embed(0).output).toContainText("t.new");
  await expect(blog.embed(0).page).toContainText("top-down");
  await expect(blog.embed(1).output).toContainText("arith.addf");
});

test("advice in an embed leads to the playground's controls", async ({ blog, page }) => {
  await blog.open(`${blog.script}<mlir-lab-playground link="#example=endless">`);
  await expect(blog.embed(0).problems).toContainText("under Options in the playground");
  await expect(page.getByRole("link", { name: "Open in the playground" })).toBeVisible();
});

test("a stub gets a pane in an embed that had no script", async ({ blog }) => {
  const patterns = "Constraint small(op: Op); Pattern { let r = op<>; small(r); erase r; }";
  await blog.open(`${blog.script}<mlir-lab-playground link="${fragmentOf({ patterns })}">`);
  await blog.embed(0).button("Write a stub for small").click();
  await expect(blog.embed(0).editor("Script")).toBeFocused();
});

test.describe("a mistake in the markup is named", () => {
  for (const [html, message] of [
    [embed(1).replace("input.mlir", "in.mlir"), /"in.mlir" of <script> must be one of input.mlir/],
    [embed(1, 'view="timelime"'), /view: expected one of result, run, timeline/],
    [embed(1, 'options="fold: false"'), /options is not JSON/],
    [embed(1, `options='{"folding": false}'`), /"folding", which is not one of fold, dce/],
    [embed(1, 'link="#example=none"'), /example that does not exist/],
    [embed(1, 'link="https://example.org/"'), /must have #share= or #example=/],
    [embed(1, 'link="#share=abc"'), /link is damaged/],
  ]) {
    test(message.source, async ({ blog, page }) => {
      await blog.open(blog.script + html);
      await expect(page.getByRole("alert")).toHaveText(message);
    });
  }
});

test("an embed takes .td files as dialects, and patterns.td as rules", async ({ blog }) => {
  const children = ["input.mlir", "ListOps.td", "patterns.td", "script.js"].map((name) => {
    const text = readFileSync(`web/playground/examples/drr-rules/${name}`, "utf8");
    return `<script type="text/plain" data-file="${name}">${text}</script>`;
  });
  const second = '<script type="text/plain" data-file="more.irdl">irdl.dialect @more {}</script>';
  await blog.open(
    `${blog.script}<mlir-lab-playground>${children.join("")}${second}</mlir-lab-playground>`,
  );
  const embedded = blog.embed(0);
  await expect(embedded.output).toContainText("list.sort %arg0");
  await embedded.region("Dialect").getByRole("button", { expanded: false }).click();
  await embedded.button("more.irdl").click();
  await expect(embedded.editor("Dialect")).toHaveText("irdl.dialect @more {}");
});

test("an embed runs a function with the arguments that it is given", async ({ blog }) => {
  const running = (attributes) => `<mlir-lab-playground view="run" ${attributes}>
    <script type="text/plain" data-file="input.mlir">
      func.func @main() { return }
      func.func @square(%x: i32) -> i32 {
        %r = arith.muli %x, %x : i32
        return %r : i32
      }
    </script>
  </mlir-lab-playground>`;
  await blog.open(
    blog.script + running(`entry="square" arguments='["9"]'`) + running(`arguments="9"`),
  );
  await expect(blog.embed(0).region("Returned").getByRole("definition")).toHaveText("81");
  await expect(blog.embed(1).page.getByRole("alert")).toContainText("arguments must be like");
});
