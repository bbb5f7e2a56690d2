import { expect, test } from "./support/playground.js";
import { listen } from "./support/servers.js";

const attempting = (attempts) => `export default async function () {
  for (const [name, attempt] of Object.entries({ ${attempts} })) {
    try { await attempt(); console.log(name, "worked"); } catch { console.log(name, "refused"); }
  }
}`;

test.describe("a linked script", () => {
  test.use({ expectedErrors: /Content Security Policy|NetworkError/ });

  test("cannot reach the network", async ({ playground, page }) => {
    const target = await listen((_, response) =>
      response.writeHead(200, { "access-control-allow-origin": "*" }).end(),
    );
    let connections = 0;
    target.server.on("connection", () => connections++);
    const url = JSON.stringify(target.origin);
    const opened =
      "new Promise((resolve, reject) => Object.assign(channel, { onopen: resolve, onmessage: resolve, onerror: reject }))";
    await playground.openState({
      script: attempting(`
        fetch: () => fetch(${url}, { mode: "no-cors" }),
        xhr() { const request = new XMLHttpRequest(); request.open("GET", ${url}, false); request.send(); },
        importScripts: () => importScripts(${url}),
        dynamicImport: () => (0, eval)('import(${url})'),
        socket() { const channel = new WebSocket(${url}); return ${opened}; },
        events() { const channel = new EventSource(${url}); return ${opened}; },
        font: () => new FontFace("f", 'url(${url})').load(),
        nestedWorker() {
          const code = 'const r = new XMLHttpRequest(); r.open("GET", ${url}, false); r.send(); postMessage(1)';
          const channel = new Worker(URL.createObjectURL(new Blob([code])));
          return ${opened};
        },`),
    });
    await expect(playground.console.locator("pre", { hasText: "refused" })).toHaveCount(8);
    expect(connections).toBe(0);

    // The page itself can reach it, so the silence is the sandbox's doing.
    await page.evaluate((origin) => fetch(origin), target.origin);
    expect(connections).toBeGreaterThan(0);
    target.close();
  });

  test("cannot reach the page or its storage", async ({ playground }) => {
    await playground.openState({
      script: attempting(`
        origin: () => console.log(self.origin),
        localStorage: () => localStorage.length,
        document: () => document.cookie,
        indexedDB: () => indexedDB.open("a"),
        caches: () => caches.open("a"),
        files: () => navigator.storage.getDirectory(),`),
    });
    const refusals = ["localStorage", "document", "indexedDB", "caches", "files"].map(
      (name) => `${name} refused`,
    );
    await expect(playground.console.locator("pre")).toHaveText([
      "null",
      "origin worked",
      ...refusals,
    ]);
  });
});

test("a link's text is never markup", async ({ playground, page }) => {
  const markup = "<b id=injected>bold</b>";
  await playground.openState({
    title: markup,
    ir: `%0 = "t.a"() {value = "${markup}"} : () -> i32`,
    script: `export default ({ patterns }) => {
      console.log("${markup}");
      patterns.add("t.a", (op, rewriter) => (rewriter.replaceOp(op, rewriter.create("t.b", { results: ["i32"] })), true), { name: "${markup}" });
    }`,
    options: { allowUnregisteredDialects: true },
    struct: `!llvm.struct<"${markup}", (i8)>`,
  });
  for (const view of ["Result", "Why not?", "Timeline", "Graph"]) {
    await playground.show(view);
    await expect(page.getByRole("tabpanel")).toContainText(markup);
    await expect(page.locator("#injected")).toHaveCount(0);
  }
  await playground.write("Script", `export default () => { throw new Error("${markup}"); }`);
  await expect(playground.problems).toContainText(markup);
  await playground.button("Examples").click();
  await expect(page.getByRole("dialog")).toContainText(markup);
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("a script that spoils the worker's reply gets a message, and the next run works", async ({
  playground,
}) => {
  const script = `export default () => { Map.prototype.values = function* () { yield { kind: "odd" }; }; }`;
  await playground.openState({ ir: "func.func private @f()", script });
  await expect(playground.status).toHaveText("Failed");
  await expect(playground.problems).toContainText("malformed");
  await playground.write("Script", "// Nothing.");
  await expect(playground.output).toContainText("@f");
});
