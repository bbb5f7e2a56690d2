// People keep links and drafts, so the files in version-* must open for good. Never rewrite them.

import { readFileSync } from "node:fs";
import { expect, test } from "./support/playground.js";

for (const version of ["1", "2", "2-conversion"]) {
  const frozen = (name) =>
    readFileSync(new URL(`version-${version}/${name}`, import.meta.url), "utf8").trim();
  const { stamp: _, dialect, ...stored } = JSON.parse(frozen("draft.txt"));
  const work = { dialects: [{ name: "dialect.mlir", text: dialect }], ...stored, version: 2 };

  async function expectTheWork(playground) {
    await expect(playground.text("Changes").getByRole("insertion").first()).toContainText(
      '"d.new"',
    );
    await playground.button("Export").click();
    const saved = await (await playground.download("playground.json")).path();
    expect(JSON.parse(readFileSync(saved, "utf8"))).toMatchObject(work);
  }

  test(`a link of version ${version} opens whole`, async ({ playground }) => {
    await playground.open(frozen("link.txt"));
    await expectTheWork(playground);
  });

  test(`a draft of version ${version} opens whole`, async ({ playground, page }) => {
    await page.addInitScript(
      (draft) => window === top && localStorage.setItem("mlir-lab/draft/17-42", draft),
      frozen("draft.txt"),
    );
    await playground.open();
    await expectTheWork(playground);
  });
}

test("a draft, a link and a file with a call of a function run it", async ({
  playground,
  page,
}) => {
  const frozen = (name) => readFileSync(new URL(`version-2-run/${name}`, import.meta.url), "utf8");
  await page.addInitScript(
    (draft) => window === top && localStorage.setItem("mlir-lab/draft/17-42", draft),
    frozen("draft.txt"),
  );
  const returned = playground.region("Returned").getByRole("definition");
  for (const open of [
    () => playground.open(),
    () => playground.open(frozen("link.txt").trim()),
    () => playground.openFiles(["playground.json", frozen("playground.txt")]),
  ]) {
    await open();
    await expect(returned).toHaveText("35");
    await page.getByRole("radio", { name: "Result" }).check();
    await expect(returned).toHaveText("12");
  }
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
