// Each ```ts or ```js block of the manual is a module of a user's project, which has the packed
// package. It must type-check and run. A comment "// prints: text" says what comes next in its output,
// up to a semicolon. A block that cannot stand alone is marked "fragment" after its language.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { projectRoot } from "../../scripts/support/paths.ts";
import { outputOf, packedProject } from "../support/packed.js";

function examplesIn(page) {
  return new MarkdownIt()
    .parse(readFileSync(join(projectRoot, page), "utf8"), {})
    .filter(
      ({ type, info }) => type === "fence" && /^(ts|js|typescript|javascript)$/.test(info.trim()),
    )
    .map(({ info, content, map: [line] }) => {
      const name = `${page.replace("/", "-")}-line-${line + 1}`;
      return { name, code: content, file: `${name}.${info.startsWith("t") ? "ts" : "js"}` };
    });
}

const pages = readdirSync(join(projectRoot, "docs")).filter((name) => name.endsWith(".md"));
const examples = ["README.md", ...pages.map((name) => `docs/${name}`)].flatMap(examplesIn);
const { folder } = await packedProject();

test("every example type-checks strictly, and so do the package's declarations", async () => {
  const compilerOptions = {
    target: "es2022",
    lib: ["es2023", "esnext.disposable", "dom"],
    module: "nodenext",
    types: ["node"],
    typeRoots: [join(projectRoot, "node_modules/@types")],
    strict: true,
    skipLibCheck: false,
    checkJs: true,
    noEmit: true,
  };
  for (const { file, code } of examples) writeFileSync(join(folder, file), code);
  const files = examples.map(({ file }) => file);
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files }));
  expect(await outputOf(join(projectRoot, "node_modules/.bin/tsc"), [], { cwd: folder })).toBe("");
});

test.each(examples.map(({ name, code }) => [name, code]))("%s runs", async (name, code) => {
  const cwd = join(folder, name);
  mkdirSync(cwd);
  // Node 20 lacks `using`.
  writeFileSync(join(cwd, "main.js"), transformSync(code, { loader: "ts", target: "node20" }).code);
  let output = await outputOf(process.execPath, ["main.js"], { cwd, env: { NO_COLOR: "1" } });
  for (const [, promised] of code.matchAll(/\/\/ prints: ([^;\n]*)/g)) {
    expect(output).toContain(promised);
    output = output.slice(output.indexOf(promised) + promised.length);
  }
});
