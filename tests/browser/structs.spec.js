import { execFileSync } from "node:child_process";
import { expect, test } from "./support/playground.js";

test.beforeEach(async ({ playground }) => {
  await playground.open();
  await playground.button("Structs").click();
});

const offsets = (page) =>
  page.getByRole("table", { name: "Fields" }).locator("tbody td:nth-of-type(1)");

test("a typed struct is mapped, packed against unpacked", async ({ playground, page }) => {
  await playground.text("Struct type").fill("!llvm.struct<(i8, i32, i16)>");
  const unpacked = playground.region("Unpacked");
  await expect(unpacked).toContainText("12 bytes, aligned to 4, with 5 bytes of padding");
  await expect(playground.region("Packed")).toContainText("7 bytes, aligned to 1, with no padding");
  await expect(offsets(page)).toHaveText(["0", "4", "8"]);
  expect(
    await unpacked.locator("tbody td").evaluateAll((cells) => cells.map((cell) => cell.title)),
  ).toEqual([
    "i8: 1 byte at offset 0",
    "padding: 3 bytes at offset 1",
    "i32: 4 bytes at offset 4",
    "i16: 2 bytes at offset 8",
    "padding: 2 bytes at offset 10",
  ]);
});

test("a struct can be built, and its JavaScript makes the same type", async ({
  playground,
  page,
}) => {
  const type = playground.text("Struct type");
  await type.fill('!llvm.struct<"pair", (i8)>');
  await expect(offsets(page)).toHaveText(["0"]);
  await playground.button("Add ptr").click();
  await expect(offsets(page)).toHaveText(["0", "8"]);
  await playground.button("Move field 1 up").click();
  await expect(playground.region("Packed").locator("tbody td").first()).toContainText("ptr");
  await page.getByRole("checkbox", { name: "Packed" }).click();
  await expect(type).toHaveValue('!llvm.struct<"pair", packed (ptr, i8)>');

  const script = playground.text("Building script");
  await expect(script).toContainText("packed: true");
  const input = (await script.locator(".cm-line").allTextContents()).join("\n");
  const printed = execFileSync(process.execPath, ["--input-type=module"], {
    input,
    env: {},
    encoding: "utf8",
  });
  expect(printed).toContain('!llvm.struct<"pair", packed (ptr, i8)>');
  expect(printed).toContain("size: 9");
});

test("a huge field takes one row, and what is no struct is refused", async ({
  playground,
  page,
}) => {
  const type = playground.text("Struct type");
  await type.fill("!llvm.struct<(i64, array<1000000 x i64>)>");
  await expect(playground.region("Packed")).toContainText("8,000,008 bytes");
  await expect(playground.region("Packed").locator("tbody tr")).toHaveCount(2);

  for (const [text, reason] of [
    ["i32", "i32 is not a struct"],
    ['!llvm.struct<"handle", opaque>', "opaque struct has no fields"],
    ["!llvm.struct<(void)>", "invalid LLVM structure element type"],
  ]) {
    await type.fill(text);
    await expect(playground.region("Struct").getByRole("alert")).toContainText(reason);
  }
  await page.reload();
  await expect(type).toHaveValue("!llvm.struct<(void)>");
});
