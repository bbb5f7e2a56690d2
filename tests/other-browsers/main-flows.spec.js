import { readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { fragmentOf } from "../browser/support/playground.js";
import { listen } from "../browser/support/servers.js";
import { scriptErrors } from "../support/script-errors.js";
import { test } from "./webdriver.js";

const frozen = (name) => readFileSync(`tests/browser/version-1/${name}`, "utf8").trim();

test("it folds myint.add through a callback, and shows every view", async ({ tab }) => {
  await tab.open("./");
  await tab.shows("Output", /value = 8 : i32/);
  for (const [view, label, pattern] of [
    ["Timeline", "Details of the step", /add_fold\(2 : i32, 3 : i32\) → 5 : i32/],
    ["Why not?", "Patterns tried", /FoldAdd/],
    ["Graph", "Results", /myint\.add\s*root/],
    ["Generated", "Generated code", /pdl\.pattern @FoldAdd/],
    ["Structs", "Packed", /with no padding/],
  ]) {
    await tab.press(view);
    await tab.shows(label, pattern);
  }
});

test("includes, builders, passes and the check work", async ({ tab }) => {
  for (const [example, label, pattern] of [
    ["ods-includes", "Output", /math\.absf %arg0/],
    ["build-loop", "Output", /scf\.for.*arith\.muli/],
    ["hoisting", "Output", /crypto\.hash.*scf\.for/],
    ["wrong-rewrite", "Check", /x = -\d*[13579]\b/],
  ]) {
    await tab.open(`#example=${example}`);
    await tab.shows(label, pattern);
  }
});

test("an edit runs, survives a reload, and travels in a link", async ({ tab }) => {
  await tab.open("#example=passes");
  await tab.shows("Status", /^Done/);
  await tab.selectAll("Input editor");
  await tab.type("Input editor", "module @mine {}");
  await tab.shows("Output", /@mine/);
  await tab.post("refresh");
  await tab.shows("Output", /@mine/);

  await tab.press("Share");
  await expect.poll(() => tab.value("Link")).toContain("#share=");
  const shared = await tab.value("Link");
  await tab.open("#example=first-pattern");
  await tab.shows("Output", /arith\.addf/);
  await tab.open(shared);
  await tab.shows("Output", /@mine/);
});

test("a link, a draft and a file of version 1 open", async ({ tab }, testInfo) => {
  await tab.open(frozen("link.txt"));
  await tab.shows("Changes", /"d\.new"/);

  await tab.open("#example=first-pattern");
  await tab.shows("Output", /arith\.addf/);
  writeFileSync(testInfo.outputPath("playground.json"), frozen("playground.txt"));
  await tab.act("//input[@type='file']", "value", { text: testInfo.outputPath("playground.json") });
  await tab.shows("Changes", /"d\.new"/);

  await tab.open("/blank");
  await tab.evaluate((draft) => {
    for (const storage of [localStorage, sessionStorage]) storage.clear();
    localStorage["mlir-lab/draft/17-42"] = draft;
  }, frozen("draft.txt"));
  await tab.open("./");
  await tab.shows("Changes", /"d\.new"/);
});

test("every mistake in a script is at its line", async ({ tab }) => {
  await tab.open("./");
  const inCallback = `export default ({ patterns }) => {\n  patterns.add("func.func", (op) =>\n    op.a.b);\n}`;
  for (const [title, script, place] of [
    ...scriptErrors,
    ["a throw in a callback", inCallback, "3:"],
  ]) {
    await tab.follow(fragmentOf({ title, ir: "func.func private @f()", script }));
    await expect.poll(() => tab.value("Title")).toBe(title);
    await tab.shows("Status", /^Failed/);
    // Engines differ in the column at which a failing expression stands.
    expect.soft(await tab.text("Problems"), title).toContain(`script.js:${place.split(":")[0]}:`);
  }
});

test("a looping script is stopped, and the next run works", async ({ tab }) => {
  await tab.open(fragmentOf({ ir: "func.func private @f()", script: "for (;;);" }));
  await tab.press("Stop");
  await tab.shows("Status", /Stopped/);
  await tab.selectAll("Script editor");
  await tab.type("Script editor", "// Nothing.");
  await tab.shows("Output", /@f/);
});

test("a script reaches neither the network nor storage", async ({ tab }) => {
  const script = `export default async function () {
    for (const attempt of [() => fetch("${tab.site.url}"), () => indexedDB.open("a")]) {
      try { await attempt(); console.log("worked"); } catch { console.log("refused"); }
    }
  }`;
  await tab.open(fragmentOf({ script }));
  await tab.shows("Console", /refused.*refused/);
});

test("nesting works 200 deep, and depth without brackets is an error", async ({ tab }) => {
  const ir = `${"scf.execute_region {\n".repeat(200)}${"scf.yield }\n".repeat(200)}`;
  await tab.open(fragmentOf({ ir, pipeline: "builtin.module(cse,canonicalize)" }));
  await tab.shows("Status", /^Done/);
  await tab.open(fragmentOf({ ir: `#map = affine_map<(d0) -> (${"-".repeat(200_000)}d0)>` }));
  await tab.shows("Problems", /nested too deeply/);
});

test("it works offline after one visit", async ({ tab }) => {
  await tab.open("./");
  await expect.poll(() => tab.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
  tab.site.close();
  await tab.open("./");
  await tab.shows("Output", /value = 8 : i32/);
});

test("a lesson's starter fails, and its solution passes", async ({ tab }) => {
  await tab.open("course.html#lesson=pdll");
  await tab.press("Check");
  await tab.shows("Feedback", /Not yet/);
  const solution = readFileSync("web/lessons/05-pdll/solution/patterns.pdll", "utf8");
  // Typed, its brackets would be closed twice.
  await tab.selectAll("Patterns editor");
  await tab.evaluate((text) => document.execCommand("insertText", false, text), solution);
  await tab.press("Check");
  await tab.shows("Feedback", /Correct/);
});

test("an embed runs on another origin", async ({ tab }) => {
  const blog = await listen((_, response) =>
    response.setHeader("content-type", "text/html").end(`<!doctype html>
      <script type="module" src="${tab.site.url}embed.js"></script>
      <mlir-lab-playground link="#example=fold-in-javascript"></mlir-lab-playground>`),
  );
  await tab.open(blog.origin);
  await tab.shows("Output", /value = 8 : i32/);
  blog.close();
});
