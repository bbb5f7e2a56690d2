// Measures the built playground in Chromium, served from loopback.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { type Browser, chromium, type Page } from "@playwright/test";
import sirv from "sirv";
import { findChromium } from "../support/chromium.ts";
import { distFolder } from "../support/paths.ts";
import { median } from "./timing.ts";

const folder = join(distFolder, "playground");
const inMs = (time: number) => `${time.toFixed(0)} ms`;
const editor = (page: Page, title: string) => page.locator(`[aria-label="${title} editor"]`);

/** Waits until the page has left `count` measures of a name, and returns the last one's time. */
async function measured(page: Page, name: string, count: number): Promise<number> {
  const found = await page.waitForFunction(
    ([name, count]) => performance.getEntriesByName(`mlir-lab:${name}`)[count - 1]?.duration,
    [name, count] as const,
    { polling: 200 },
  );
  return (await found.jsonValue()) as number;
}

/** With an empty cache each time. */
async function withFirstVisit<T>(browser: Browser, url: string, use: (page: Page) => Promise<T>) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  try {
    await page.goto(url);
    await measured(page, "first-result", 1);
    return await use(page);
  } finally {
    await page.close();
  }
}

async function brotliBytesFetched(page: Page): Promise<number> {
  const end = await measured(page, "first-result", 1);
  const paths = await page.evaluate(
    (end) =>
      performance
        .getEntriesByType("resource")
        .filter(({ startTime }) => startTime < end)
        .map(({ name }) => new URL(name).pathname),
    end,
  );
  return [...new Set(["index.html", ...paths])]
    .map((path) => brotliCompressSync(readFileSync(join(folder, path))).length)
    .reduce((sum, size) => sum + size);
}

/** The median over some edits of the work that is open, with a second's thought before each. */
async function runToPaint(page: Page, title: string): Promise<number> {
  await editor(page, title).press("ControlOrMeta+End");
  const earlier = await page.evaluate(
    () => performance.getEntriesByName("mlir-lab:run-to-paint").length,
  );
  const times: number[] = [];
  while (times.length < 9) {
    await page.waitForTimeout(1000);
    await page.keyboard.press("Space");
    times.push(await measured(page, "run-to-paint", earlier + times.length + 1));
  }
  return median(times);
}

async function openWork(page: Page, work: object): Promise<void> {
  const buffer = Buffer.from(JSON.stringify({ version: 1, ...work }));
  await page.setInputFiles("[type=file]", { name: "a.json", mimeType: "text/plain", buffer });
}

/** From tensors to llvm, with every step inside the passes. */
async function openLowering(page: Page): Promise<void> {
  const type = "tensor<8x8xf32>";
  const ir = `// \nfunc.func @f(%a: ${type}, %b: ${type}, %c: ${type}) -> ${type} {
    %r = linalg.matmul ins(%a, %b : ${type}, ${type}) outs(%c : ${type}) -> ${type}
    return %r : ${type}
  }`;
  const passes = `one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,
    convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts,canonicalize`;
  const pipeline = `builtin.module(${passes.replace(/\s/g, "")})`;
  await openWork(page, { ir, pipeline, view: "timeline", step: 10 });
  await page.getByText("in this pass").waitFor();
}

async function openLongTrace(page: Page): Promise<void> {
  const pair = (_: unknown, i: number) =>
    `%a${i} = math.absf %b${i} : f32\n%b${i + 1} = math.sqrt %a${i} : f32\n`;
  const body = Array.from({ length: 5000 }, pair).join("");
  await openWork(page, {
    ir: `// \nfunc.func @f(%b0: f32) -> f32 {\n${body}return %b5000 : f32\n}`,
    patterns: "Pattern DropAbs => replace op<math.absf>(x: Value) with x;",
    view: "timeline",
    step: 2500,
  });
  await page.getByText("rewrote math.absf").waitFor();
}

/** From each key to the frame after it. Pauses between words let runs start and end meanwhile. */
async function keyToPaint(page: Page): Promise<number[]> {
  await editor(page, "Input").press("End");
  const times = await page.evaluateHandle(() => {
    const times: number[] = [];
    addEventListener("keydown", ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - timeStamp))),
    );
    return times;
  });
  for (let pause = 200; pause <= 2000; pause += 200) {
    await page.keyboard.type("typing ", { delay: 100 });
    await page.waitForTimeout(pause);
  }
  return times.jsonValue();
}

async function measureAt(browser: Browser, url: string): Promise<string[][]> {
  const visit = <T>(use: (page: Page) => Promise<T>) => withFirstVisit(browser, url, use);
  const bytes = await visit(brotliBytesFetched);
  const starts: number[] = [];
  while (starts.length < 5) starts.push(await visit((page) => measured(page, "first-result", 1)));
  const afterInput = await visit((page) => runToPaint(page, "Input"));
  const afterScript = await visit((page) => runToPaint(page, "Script"));
  const keys = await visit((page) => openLongTrace(page).then(() => keyToPaint(page)));
  const [afterLowering, keysInLowering] = await visit(async (page) => {
    await openLowering(page);
    return [await runToPaint(page, "Input"), await keyToPaint(page)] as const;
  });
  const spread = (times: number[]) =>
    `${inMs(median(times))}, at worst ${inMs(Math.max(...times))}`;
  return [
    ["fetched up to the first result, with brotli", `${(bytes / 1e6).toFixed(2)} MB`],
    ["first result on localhost, with an empty cache", inMs(median(starts))],
    ["start of a run to its painted result, after an edit of the IR", inMs(afterInput)],
    ["the same after an edit of the script, in a new worker", inMs(afterScript)],
    ["key to paint, with 10,000 lines and 5,000 steps", spread(keys)],
    ["start of a run to its painted result, tracing a matmul to llvm", inMs(afterLowering)],
    ["key to paint, meanwhile", spread(keysInLowering)],
  ];
}

/** Rows of what was measured, and its figure. */
export async function measurePlayground(): Promise<string[][]> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const server = createServer(sirv(folder));
  try {
    await once(server.listen(0, "127.0.0.1"), "listening");
    return await measureAt(browser, `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  } finally {
    await browser.close();
    server.close();
  }
}
