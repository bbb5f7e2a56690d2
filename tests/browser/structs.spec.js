import { execFileSync } from "node:child_process";
import { inflateSync } from "node:zlib";
import { expect, fragmentOf, test } from "./support/playground.js";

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

const chooseTarget = (page, label) =>
  page.getByRole("combobox", { name: "Target" }).selectOption({ label });

const linesOf = (editor) => editor.locator(".cm-line");

test("the target starts as x86-64, is kept, and reaches the script", async ({
  playground,
  page,
}) => {
  await playground.text("Struct type").fill("!llvm.struct<(i8, i64, f80, ptr)>");
  await expect(offsets(page)).toHaveText(["0", "8", "16", "32"]);
  await chooseTarget(page, "MLIR's defaults");
  await expect(offsets(page)).toHaveText(["0", "4", "16", "32"]);
  await expect(playground.region("In C")).toContainText("Choose a machine");
  await chooseTarget(page, "32-bit x86, Linux");
  await expect(offsets(page)).toHaveText(["0", "4", "12", "24"]);
  await page.reload();
  await expect(offsets(page)).toHaveText(["0", "4", "12", "24"]);
  await expect(playground.text("Building script")).toContainText('{ target: "i686-linux-gnu" }');
  await expect(playground.region("In JavaScript")).toContainText("for Node");
});

test("the struct is shown in C, with bytes for what C lacks", async ({ playground, page }) => {
  await playground
    .text("Struct type")
    .fill('!llvm.struct<"struct.node", (i8, array<2 x ptr>, struct<packed (i8, f64)>, i24, f80)>');
  const declaration = linesOf(playground.text("C declaration"));
  await expect(declaration).toHaveText([
    "#include <stdint.h>",
    "",
    "struct node {",
    "int8_t f0; // at 0",
    "void *f1[2]; // at 8",
    "struct __attribute__((packed)) {",
    "int8_t f0; // at 0",
    "double f1; // at 1",
    "} f2; // at 24",
    "_Alignas(4) unsigned char f3[4]; // at 36, for i24",
    "long double f4; // at 48",
    "};",
    /sizeof\(struct node\) == 64/,
  ]);
  await chooseTarget(page, "AArch64, Linux");
  await expect(playground.region("In C")).toContainText("no portable equivalent of i24, f80");
});

test("a struct with no layout shows nothing of the last one", async ({ playground, page }) => {
  const type = playground.text("Struct type");
  for (const [text, reason] of [
    ['!llvm.struct<"handle", opaque>', "has no fields"],
    ["!llvm.struct<(i8, i32", "unbalanced '('"],
    ["", "no type yet"],
    [
      '!llvm.struct<"s", packed (i8, i16, tensor<2xf32>)>',
      '!llvm.struct<"s", packed (i8, i16, tensor<2xf32>)> has no layout: in field 2, tensor<2xf32>',
    ],
  ]) {
    await type.fill("!llvm.struct<(i8)>");
    await expect(offsets(page)).toHaveText(["0"]);
    await type.fill(text);
    await expect(playground.region("Struct").getByRole("alert")).toContainText(reason);
    await expect(playground.region("Struct").getByRole("button")).toHaveCount(0);
    await expect(page.getByRole("checkbox", { name: "Packed" })).toHaveCount(0);
    for (const name of ["Unpacked", "In C", "In JavaScript"]) {
      await expect(playground.region(name)).toHaveCount(0);
    }
  }
});

test("controls that are faster than the engine lose nothing", async ({ playground, page }) => {
  const type = playground.text("Struct type");
  await type.fill("!llvm.struct<(i8)>");
  await expect(offsets(page)).toHaveText(["0"]);
  // The page draws in a microtask, and a reply needs a task of its own.
  await playground.button("Add i16").evaluate(async (button) => {
    for (let clicks = 0; clicks < 2; clicks++) await button.click();
  });
  await expect(type).toHaveValue("!llvm.struct<(i8, i16, i16)>");

  await playground.button("Add i16").evaluate(async (button) => {
    const input = document.querySelector("[aria-label='Struct type']");
    input.value = "!llvm.struct<(f32, f64)>";
    await input.dispatchEvent(new Event("input"));
    button.click();
  });
  await expect(offsets(page)).toHaveText(["0", "8"]);
  await expect(type).toHaveValue("!llvm.struct<(f32, f64)>");
});

test("the focus follows a field that moves, and outlives one that goes", async ({
  playground,
  page,
}) => {
  const type = playground.text("Struct type");
  await type.fill("!llvm.struct<(i8, i16, i32)>");
  await expect(offsets(page)).toHaveCount(3);
  await playground.button("Move field 0 down").press("Enter");
  await page.keyboard.press("Enter");
  await expect(type).toHaveValue("!llvm.struct<(i16, i32, i8)>");
  await expect(playground.button("Move field 2 down")).toBeFocused();

  await playground.button("Remove field 2").focus();
  for (const left of [2, 1, 0]) {
    await page.keyboard.press("Enter");
    await expect(offsets(page)).toHaveCount(left);
  }
  await expect(playground.button("Add i8")).toBeFocused();
});

test("a link holds the struct and its target, and no other work", async ({ playground, page }) => {
  await playground.text("Struct type").fill("!llvm.struct<(i8, ptr)>");
  await chooseTarget(page, "WebAssembly");
  await playground.button("Share").click();
  const link = await playground.text("Link").inputValue();
  const shared = JSON.parse(inflateSync(Buffer.from(link.split("#share=")[1], "base64url")));
  expect(shared).toMatchObject({ view: "structs", ir: "", patterns: "", script: "" });

  const other = await page.context().newPage();
  await other.goto(link);
  await expect(offsets(other)).toHaveText(["0", "4"]);
});

test("a link that names no target opens on x86-64", async ({ playground, page }) => {
  const struct = "!llvm.struct<(i8, index, complex<f32>)>";
  await page.goto(`./${fragmentOf({ view: "structs", struct })}`);
  await expect(playground.text("Struct type")).toHaveValue(struct);
  await expect(offsets(page)).toHaveText(["0", "8", "16"]);
});
