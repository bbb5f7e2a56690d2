// Makes pages for the site of the Markdown in docs/api. A type's name leads to its entry.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { buildSync } from "esbuild";
import MarkdownIt from "markdown-it";
import { shipPackageLicenses } from "../support/licenses.ts";
import { projectRoot } from "../support/paths.ts";
import { referenceFolder } from "./api-reference.ts";

interface Page {
  file: string;
  text: string;
  title: string;
  names: string[];
}

function readPage(source: string): Page {
  const text = readFileSync(join(referenceFolder, source), "utf8");
  const [title = "", ...names] = text.match(/(?<=^##? ).+/gm) ?? [];
  return { file: `${parse(source).name}.html`, text, title, names };
}

/** A name is looked for on the page itself, then on `main`. */
function renderText(page: Page, main: Page): string {
  const markdown = new MarkdownIt({ html: false });
  const linked = (code: string) =>
    markdown.utils.escapeHtml(code).replace(/(?<![\w.])[A-Z]\w+/g, (name) => {
      const home = [page, main].find(({ names }) => names.includes(name));
      return home ? `<a href="${home === page ? "" : home.file}#${name}">${name}</a>` : name;
    });
  const { rules } = markdown.renderer;
  rules.fence = (tokens, at) => `<pre><code>${linked(tokens[at]?.content ?? "")}</code></pre>\n`;
  rules.code_inline = (tokens, at) => `<code>${linked(tokens[at]?.content ?? "")}</code>`;
  markdown.normalizeLink = (link) => link.replace(/^([\w-]+)\.md$/, "$1.html");
  return markdown
    .render(page.text)
    .replace(/<h2>(.+)<\/h2>/g, '<h2 id="$1"><a href="#$1">$1</a></h2>');
}

function renderNames(names: string[]): string {
  if (names.length === 0) return "";
  const items = names.map((name) => `<li><a href="#${name}">${name}</a></li>`).join("\n");
  const list = `<nav aria-label="Names"><ul>${items}</ul></nav>`;
  return `<details class="names" open><summary>Names</summary>${list}</details>`;
}

function renderPage(page: Page, main: Page): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title}</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="reference.css">
<script src="reference.js"></script>
<header class="top-bar">
  <strong><img src="icon.svg" alt="">mlir-lab</strong>
  <nav aria-label="Tools">
    <a href="../">Playground</a>
    <a href="../course.html">Course</a>
    <a href="index.html" aria-current="true">API</a>
  </nav>
</header>
<div class="reference">
${renderNames(page.names)}
<main class="prose">${renderText(page, main)}</main>
</div>
</html>
`;
}

export function writeApiPages(folder: string): void {
  const { metafile } = buildSync({
    absWorkingDir: projectRoot,
    entryPoints: ["web/playground/reference/reference.ts"],
    outdir: folder,
    bundle: true,
    minify: true,
    metafile: true,
  });
  shipPackageLicenses(Object.keys(metafile.inputs));
  copyFileSync(join(projectRoot, "web/playground/icon.svg"), join(folder, "icon.svg"));
  const main = readPage("mlir-lab.md");
  for (const page of readdirSync(referenceFolder).map(readPage)) {
    writeFileSync(join(folder, page.file), renderPage(page, main));
  }
}
