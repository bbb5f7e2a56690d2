// People keep links and drafts, so the files in version-1 must open for good. Never rewrite them.

import { readFileSync } from "node:fs";
import { expect, test } from "./support/playground.js";

const frozen = (name) => readFileSync(new URL(`version-1/${name}`, import.meta.url), "utf8").trim();
const { stamp: _, ...work } = JSON.parse(frozen("draft.txt"));

async function expectTheWork(playground) {
  await expect(playground.text("Changes").getByRole("insertion").first()).toContainText('"d.new"');
  await playground.button("Export").click();
  const saved = await (await playground.download("playground.json")).path();
  expect(JSON.parse(readFileSync(saved, "utf8"))).toMatchObject(work);
}

test("a link of version 1 opens whole", async ({ playground }) => {
  await playground.open(frozen("link.txt"));
  await expectTheWork(playground);
});

test("preferences of version 1 hold", async ({ playground, page }) => {
  const stored = '{"version":1,"theme":"dark","textSize":"largest","timeLimit":77}';
  await page.addInitScript(
    (stored) => window === top && localStorage.setItem("mlir-lab/preferences", stored),
    stored,
  );
  await playground.open();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(page.locator("html")).toHaveCSS("font-size", "22px");
  await playground.button("Options").click();
  await expect(page.getByLabel("Time limit")).toHaveValue("77");
});

test("a draft of version 1 opens whole", async ({ playground, page }) => {
  await page.addInitScript(
    (draft) => window === top && localStorage.setItem("mlir-lab/draft/17-42", draft),
    frozen("draft.txt"),
  );
  await playground.open();
  await expectTheWork(playground);
});
