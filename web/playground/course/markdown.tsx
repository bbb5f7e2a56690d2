import { highlightCode } from "@lezer/highlight";
import MarkdownIt from "markdown-it";
import type { Lesson } from "mlir-lab/course";
import { useMemo } from "preact/hooks";
import { resolveLink } from "../../lib/course/bundle.ts";
import { type LanguageName, languages } from "../editor/languages.ts";
import { highlighting } from "../editor/theme.ts";

const languageOfFence = new Map<string, LanguageName>([
  ["mlir", "mlir"],
  ["pdll", "pdll"],
  ["tablegen", "tablegen"],
  ["td", "tablegen"],
  ["js", "script"],
  ["ts", "script"],
]);

/** With the editors' classes. For the empty text, markdown-it shows the code as it is. */
function highlight(code: string, fence: string): string {
  const name = languageOfFence.get(fence);
  if (!name) return "";
  const pieces: string[] = [];
  highlightCode(
    code,
    languages[name].language.parser.parse(code),
    highlighting,
    (text, classes) =>
      pieces.push(`<span class="${classes}">${markdown.utils.escapeHtml(text)}</span>`),
    () => pieces.push("\n"),
  );
  return pieces.join("");
}

/** Without `html`, whatever markup the text holds is escaped. */
const markdown = new MarkdownIt({ html: false, highlight });

function render(text: string, lesson: Lesson | undefined): string {
  const blocks = markdown.parse(text, {});
  for (const token of blocks.flatMap(({ children }) => children ?? [])) {
    const name = token.type === "image" ? "src" : "href";
    const link = token.attrGet(name);
    if (lesson && link) token.attrSet(name, resolveLink(lesson, String(link)));
  }
  return markdown.renderer.render(blocks, markdown.options, {});
}

/** Links in the text may lead to the files of `lesson`. */
export function Markdown({ text, lesson }: { text: string; lesson?: Lesson }) {
  const html = useMemo(() => render(text, lesson), [text, lesson]);
  return <div class="prose" dangerouslySetInnerHTML={{ __html: html }} />;
}

export function Code({ text, fence }: { text: string; fence: string }) {
  const longest = Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const marker = "`".repeat(longest + 1);
  return <Markdown text={`${marker}${fence}\n${text.trimEnd()}\n${marker}`} />;
}
