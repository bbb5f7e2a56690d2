import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { distFolder } from "../../scripts/support/paths.ts";

const site = join(distFolder, "playground");
const pages = new Map(
  readdirSync(join(site, "api"))
    .filter((file) => file.endsWith(".html"))
    .map((file) => [file, readFileSync(join(site, "api", file), "utf8")]),
);
const valuesOf = (attribute, html) =>
  Array.from(html.matchAll(new RegExp(` ${attribute}="([^"]*)"`, "g")), ([, value]) => value);
const entries = new Map([...pages].map(([file, html]) => [file, new Set(valuesOf("id", html))]));
const dialects = readdirSync("web/lib/dialects").flatMap(
  (file) => /^\w+(?=\.ts$)/.exec(file) ?? [],
);

test.each(["", "/course", "/embedding", ...dialects.map((name) => `/dialects/${name}`)])(
  "all that mlir-lab%s exports has an entry",
  async (path) => {
    const names = Object.keys(await import(`mlir-lab${path}`));
    const file = `mlir-lab${path.replaceAll("/", "-")}.html`;
    expect(names).not.toEqual([]);
    expect(names.filter((name) => !entries.get(file).has(name))).toEqual([]);
    expect(valuesOf("href", pages.get("index.html"))).toContain(file);
  },
);

test("every link to an entry leads to one", () => {
  const links = [...pages].flatMap(([file, html]) =>
    valuesOf("href", html)
      .filter((link) => /^[\w.-]*#/.test(link))
      .map((link) => link.replace(/^#/, `${file}#`).split("#")),
  );
  expect(links).toContainEqual(["mlir-lab.html", "Operation"]);
  expect(links.filter(([file, name]) => !entries.get(file)?.has(name))).toEqual([]);
});

test("the service worker stores the course, but not the reference", () => {
  const worker = readFileSync(join(site, "service-worker.js"), "utf8");
  expect(worker).toContain('"course.html"');
  expect(worker).not.toContain('"api/');
});
