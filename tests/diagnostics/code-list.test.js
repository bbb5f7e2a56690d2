// The compilers insist that each diagnostic has a code, and tsc that it is listed. These are the rest.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectRoot } from "../../scripts/support/paths.ts";
import { keysOfCodes } from "../../web/lib/diagnostics/codes.ts";

const read = (path) => readFileSync(join(projectRoot, path), "utf8");
const firstGroups = (text, pattern) => Array.from(text.matchAll(pattern), ([, group]) => group);

function sourcesIn(folder, pattern) {
  return readdirSync(join(projectRoot, folder), { recursive: true })
    .filter((name) => pattern.test(name) && !name.endsWith("codes.ts"))
    .map((name) => read(join(folder, name)))
    .join("\n");
}

const core = sourcesIn("wasm/core", /\.c$/);
const web = sourcesIn("web", /(?<!\.generated)\.tsx?$/);

test("the core gives only listed codes, each with the keys of its data", () => {
  const uses = [...core.matchAll(/\bCODE(?:_WITH)?\(\s*"([^"]*)"((?:,\s*\{[^}]*\})*)\)/g)];
  expect(uses.length).toBe(core.match(/\bCODE(?:_WITH)?\(/g).length);
  for (const [, code, data] of uses) {
    expect(firstGroups(data, /\{"(\w+)"/g), code).toEqual(keysOfCodes[code]);
  }
});

test("every listed code is kebab-case, and is given somewhere", () => {
  const isSound = (code) =>
    /^[a-z]+(-[a-z\d]+)*$/.test(code) && (core.includes(`"${code}"`) || web.includes(`"${code}"`));
  expect(Object.keys(keysOfCodes).filter((code) => !isSound(code))).toEqual([]);
});

test("mlir-lab makes no error from a text alone, which would pass for the user's", () => {
  const starts = firstGroups(web, /new MLIRError\(\s*(\[|[^,)]*)/g);
  expect(new Set(starts)).toEqual(new Set(["[", "diagnostics", "error.diagnostics"]));
});

test("the manual lists the same codes and keys", () => {
  const rows = read("docs/diagnostics.md").matchAll(/^\| `(.*?)` *\|(.*?)\|/gm);
  const listed = Array.from(rows, ([, code, keys]) => [code, firstGroups(keys, /`(\w+)`/g)]);
  expect(listed).toEqual(Object.entries(keysOfCodes));
});
