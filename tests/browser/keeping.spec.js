import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { inflateSync } from "node:zlib";
import { expect, fragmentOf, Playground, test } from "./support/playground.js";

const declare = (name) => `func.func private @${name}()`;
const notice = (page) => page.getByRole("main").getByRole("alert").first();

async function openDraft(playground, index) {
  await playground.button("Examples").click();
  await playground.page.getByRole("button", { name: "Edited" }).nth(index).click();
}

test("edits survive a reload at once, each tab keeping its own", async ({
  playground,
  context,
}) => {
  await playground.open();
  await playground.write("Input", declare("first"));
  await playground.page.reload();
  await expect(playground.output).toContainText("@first");

  const other = new Playground(await context.newPage());
  await other.open();
  await expect(other.output).toContainText("@first");
  await other.write("Input", declare("second"));
  await other.page.reload();
  await playground.write("Input", declare("third"));
  await playground.page.reload();
  await other.page.reload();
  await expect(playground.output).toContainText("@third");
  await expect(other.output).toContainText("@second");

  await other.page.close();
  await openDraft(playground, 1);
  await expect(playground.output).toContainText("@second");
});

test("opening an example or a link keeps the work, until it is deleted", async ({
  playground,
  page,
}) => {
  await playground.open();
  await playground.write("Input", declare("mine"));
  await playground.openExample("first-pattern");
  await playground.write("Input", declare("edited_example"));
  await playground.openState({ ir: declare("linked") });
  await expect(playground.output).toContainText("@linked");

  await playground.write("Input", declare("edited_link"));
  await page.reload();
  await expect(playground.output).toContainText("@edited_link");
  await openDraft(playground, 1);
  await expect(playground.output).toContainText("@edited_example");
  await openDraft(playground, 2);
  await expect(playground.output).toContainText("@mine");

  page.on("dialog", (dialog) => dialog.accept());
  await playground.button("Examples").click();
  await playground.button("Delete A first pattern").click();
  await expect(page.getByRole("button", { name: "Edited" })).toHaveCount(2);
});

test("with storage full, it says so and asks before it discards", async ({ playground, page }) => {
  await playground.open();
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(String(size), "x".repeat(size));
      } catch {}
    }
  });
  await playground.write("Input", declare("unsaved"));
  await expect(notice(page)).toContainText("not being saved");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await playground.openExample("first-pattern");
  await asked;
  await expect(playground.output).toContainText("@unsaved");
});

test("stored work that cannot be read is left alone", async ({ playground, page }) => {
  const stored = {
    "mlir-lab/draft/a": "{",
    "mlir-lab/draft/b": '{"version":2}',
    "mlir-lab/preferences": "7",
  };
  await page.addInitScript((items) => window === top && Object.assign(localStorage, items), stored);
  await playground.open();
  await expect(playground.status).toHaveText("Done in 2 steps");
  await playground.button("Examples").click();
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(stored);
});

test("a link holds the whole state and the step", async ({ playground, page, browser }) => {
  await playground.open();
  await playground.text("Title").fill("Größe ✓");
  await playground.button("Options").click();
  await page.getByLabel("Start from the top").check();
  await playground.show("Timeline");
  await playground.button("Next step").click();
  await playground.button("Share").click();
  const link = await playground.text("Link").inputValue();
  const content = JSON.parse(inflateSync(Buffer.from(link.split("#share=")[1], "base64url")));
  expect(content).toMatchObject({
    version: 1,
    view: "timeline",
    step: 2,
    options: { topDown: true },
  });

  const receiver = new Playground(await browser.newPage());
  await receiver.page.goto(link);
  await expect(receiver.region("Details of the step")).toContainText("→ 8 : i32");
  await expect(receiver.text("Title")).toHaveValue("Größe ✓");
  await expect(receiver.page.getByText("Unlike native MLIR: top-down")).toBeVisible();
  await receiver.page.close();
});

test("a bad link gets a message, and the work stays", async ({ playground, page }) => {
  await playground.open();
  await playground.write("Input", declare("mine"));
  for (const [fragment, message] of [
    [fragmentOf({ ir: declare("cut") }).slice(0, -5), "damaged"],
    ["#share=%%%", "damaged"],
    [fragmentOf({ ir: 7 }), "damaged"],
    [fragmentOf({ options: { maxIterations: -1 } }), "damaged"],
    [fragmentOf({ version: 2 }), "needs a newer playground"],
    [fragmentOf({ ir: " ".repeat(50_000_000) }), "holds too much"],
    [`#share=${"A".repeat(1_000_001)}`, "holds too much"],
    ["#example=none", "does not exist"],
  ]) {
    await playground.open(fragment);
    await expect(notice(page)).toContainText(message);
    await playground.button("Dismiss").click();
  }
  await expect(playground.output).toContainText("@mine");
});

test("files are opened or dropped into the right editors, as people save them", async ({
  playground,
  page,
}) => {
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const picker = page.locator("input[type=file]");
  await playground.openState({});
  await picker.setInputFiles([
    file("a.mlir", '\ufeff// größer\r\n\t"d.old"() : () -> ()'),
    file("b.mlir", "irdl.dialect @d {\r\n irdl.operation @old {}\r\n irdl.operation @new {}\r\n}"),
    file("c.pdll", "Pattern => replace op<d.old> with op<d.new>;"),
  ]);
  await expect(playground.output).toContainText('"d.new"');

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['export default () => console.log("dropped")'], "s.ts"));
    return transfer;
  });
  await playground.editor("Input").dispatchEvent("drop", { dataTransfer });
  await expect(playground.console).toContainText("dropped");

  await picker.setInputFiles([file("wide.mlir", Buffer.from("\ufeffmodule {}", "utf16le"))]);
  await expect(notice(page)).toContainText("wide.mlir was not opened: it is not UTF-8 text");
  await expect(playground.output).toContainText('"d.new"');
});

test("the exported command, script and file each give the same result", async ({
  playground,
  page,
}, testInfo) => {
  await playground.open();
  await playground.write(
    "Input",
    `// \`\${x}\` \\ '\n%a = "myint.constant"() {value = 21 : i32} : () -> i32\n"myint.add"(%a, %a) : (i32, i32) -> i32`,
  );
  await page.getByRole("combobox", { name: "Passes" }).fill("builtin.module(cse)");
  await expect(playground.output).toContainText("value = 42");
  await playground.button("Export").click();
  const path = (name) => testInfo.outputPath(name);
  for (const name of [
    "input.mlir",
    "patterns.pdll",
    "script.js",
    "dialect.mlir",
    "output.mlir",
    "rewrite.mjs",
    "playground.json",
  ]) {
    await (await playground.download(name)).saveAs(path(name));
  }
  const output = readFileSync(path("output.mlir"), "utf8");
  expect(output).toContain("value = 42 : i32");

  const options = { cwd: dirname(path("input.mlir")), encoding: "utf8" };
  expect(execFileSync(process.execPath, ["rewrite.mjs"], options)).toBe(output);
  const command = await page.getByText("npx mlir-lab run").textContent();
  const main = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
  const script = command.replace("npx mlir-lab", '"$0" "$1"');
  expect(execFileSync("sh", ["-c", script, process.execPath, main], options)).toBe(output);

  await playground.openExample("first-pattern");
  await page.keyboard.press("Escape");
  await page.locator("input[type=file]").setInputFiles(path("playground.json"));
  await expect(playground.output).toContainText("value = 42");
});
