import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "./support/playground.js";

test("files are opened or dropped into the right editors, as people save them", async ({
  playground,
  page,
}) => {
  await playground.openState({});
  await playground.openFiles(
    ["a.mlir", '\ufeff// größer\r\n\t"d.old"() : () -> ()'],
    ["b.mlir", "irdl.dialect @d {\r\n irdl.operation @old {}\r\n irdl.operation @new {}\r\n}"],
    ["c.pdll", "Pattern => replace op<d.old> with op<d.new>;"],
  );
  await expect(playground.output).toContainText('"d.new"');

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['export default () => console.log("dropped")'], "s.ts"));
    return transfer;
  });
  await playground.editor("Input").dispatchEvent("drop", { dataTransfer });
  await expect(playground.console).toContainText("dropped");

  await playground.openFiles(["wide.mlir", Buffer.from("\ufeffmodule {}", "utf16le")]);
  await expect(playground.notice).toContainText("wide.mlir was not opened: it is not UTF-8 text");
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
  await playground.openFiles(path("playground.json"));
  await expect(playground.output).toContainText("value = 42");
});

test("an input starts new work, and offers what the other editors held", async ({ playground }) => {
  await playground.open();
  await playground.openFiles(["a.mlir", '%0 = "myint.constant"() {value = 1 : i32} : () -> i32']);
  await expect(playground.problems).toContainText("unregistered dialect");
  await expect(playground.notice).toContainText("starts new work");
  await playground.button("Restore them").click();
  await expect(playground.output).toContainText("value = 1");
  await expect(playground.editor("Script")).toContainText("add_fold");
});

test("several dropped .td files join the dialect that is there", async ({ playground, page }) => {
  await playground.open();
  const files = ["TileOps.td", "TileTypes.td"].map((name) => [
    name,
    readFileSync(`web/playground/examples/ods-dialect/${name}`, "utf8"),
  ]);
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of files) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await playground.editor("Input").dispatchEvent("drop", { dataTransfer });
  await expect(page.locator(".file-tabs button")).toHaveText([
    "dialect.mlir",
    "TileOps.td",
    "TileTypes.td",
  ]);
  await playground.show("Reference");
  await expect(page.getByRole("heading", { name: /^Dialect (tile|myint)$/ })).toHaveCount(2);
});
