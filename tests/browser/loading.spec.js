import { expect, test } from "./support/playground.js";

test("loading shows progress, and what is not needed yet is not loaded", async ({
  playground,
  page,
}) => {
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  const held = new Promise((resolve) => page.route("**/*.wasm", resolve));
  await page.goto("./");
  await expect(page.getByRole("progressbar", { name: "Loading MLIR" })).toBeVisible();
  await expect(playground.editor("Script")).toContainText("add_fold");
  await (await held).continue();
  await playground.settle();

  const onDemand = () =>
    requested.flatMap(
      (url) => /ods-\w+|use-def-graph|main-.*json|pass-docs|mlir-lab-full/.exec(url) ?? [],
    );
  expect(onDemand()).toEqual([]);
  await playground.openExample("ods-includes");
  await playground.show("Graph");
  await playground.editor("Input").getByText("arith.negf").hover();
  await expect.poll(onDemand).toEqual(["ods-includes", "use-def-graph", "ods-docs"]);
});

test("the engine starts while the editors are still on their way", async ({ playground, page }) => {
  const editors = new Promise((resolve) => page.route("**/assets/page-*.js", resolve));
  const worker = page.waitForEvent("worker");
  await page.goto("./", { waitUntil: "commit" });
  await worker;
  await expect(page.getByRole("status")).toHaveText("Loading the playground…");
  await (await editors).continue();
  await expect(playground.output).toContainText("value = 8");
});

test.describe("a failed load says so", () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  for (const [name, response, reason] of [
    ["a missing engine", { status: 404 }, "HTTP status 404"],
    ["a damaged engine", { body: "<html>" }, "CompileError"],
  ]) {
    test(`for ${name}, and can be tried again`, async ({ playground, page }) => {
      await page.route("**/*.wasm", (route) => route.fulfill(response), { times: 1 });
      await playground.open();
      await expect(page.getByText("MLIR could not be loaded")).toContainText(reason);
      await playground.button("Try again").click();
      await expect(playground.output).toContainText("value = 8");
    });
  }

  test("for a damaged engine that comes before the worker's code", async ({ page }) => {
    await page.route("**/*.wasm", (route) => route.fulfill({ body: "<html>" }));
    const workerCode = new Promise((resolve) => page.route("**/assets/main-*.js", resolve));
    // Unlike a handler of the test's own, this leaves the rejection unhandled.
    await page.addInitScript(() => {
      const { compile } = WebAssembly;
      WebAssembly.compile = (bytes) => compile(bytes).finally(() => console.info("compiled"));
    });
    const compiled = page.waitForEvent("console", (message) => message.text() === "compiled");
    await page.goto("./");
    await compiled;
    await (await workerCode).continue();
    await expect(page.getByText("MLIR could not be loaded")).toContainText("CompileError");
  });

  test("for the page's own code", async ({ page }) => {
    await page.route("**/*.js", (route) => route.abort());
    await page.goto("./");
    await expect(page.getByRole("status")).toContainText("could not be loaded");
  });

  test.describe("for the code of the editors", () => {
    test.use({ expectedErrors: /Failed to load resource|dynamically imported module/ });

    test("which comes after the page's first", async ({ page }) => {
      await page.route("**/assets/page-*.js", (route) => route.abort());
      await page.goto("./");
      await expect(page.getByRole("status")).toContainText("could not be loaded");
    });
  });

  test("for the builders", async ({ playground, page }) => {
    await page.route("**/main-*.json", (route) => route.fulfill({ body: "<html>" }), { times: 1 });
    await playground.openExample("build-loop");
    await expect(playground.problems).toContainText("and TypeScript could not be loaded");
    await playground.button("Run").click();
    await expect(playground.status).toHaveText(/^Done/);
  });

  test("for PDLL's includes", async ({ playground, page }) => {
    await page.route("**/ods-includes*", (route) => route.abort(), { times: 1 });
    await playground.openExample("ods-includes");
    await expect(playground.problems).toContainText(".td files could not be loaded");
    await playground.button("Run").click();
    await expect(playground.status).toHaveText(/^Done/);
  });
});
