import { highlightCode } from "@lezer/highlight";
import MarkdownIt from "markdown-it";
import { useMemo } from "preact/hooks";
import { type LanguageName, languages } from "../editor/languages.ts";
import { highlighting } from "../editor/theme.ts";

const languageOfFence = new Map<string, LanguageName>([
  ["mlir", "mlir"],
  ["pdll", "pdll"],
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

export function Markdown({ text }: { text: string }) {
  const html = useMemo(() => markdown.render(text), [text]);
  return <div class="prose" dangerouslySetInnerHTML={{ __html: html }} />;
}

export function Code({ text, fence }: { text: string; fence: string }) {
  const longest = Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const marker = "`".repeat(longest + 1);
  return <Markdown text={`${marker}${fence}\n${text.trimEnd()}\n${marker}`} />;
}
