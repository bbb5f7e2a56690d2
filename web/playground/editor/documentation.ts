import type { EditorState } from "@codemirror/state";
import MarkdownIt from "markdown-it";

export interface Documentation {
  from: number;
  to: number;
  element: HTMLElement;
}

// Upstream's links are relative to its own site.
const markdown = new MarkdownIt({ html: false }).disable("image");
markdown.renderer.rules.link_open = () => "";
markdown.renderer.rules.link_close = () => "";

/** Safe for users' text: markup in it is escaped, and it gets neither links nor images. */
export const inertHTMLOf = (text: string) => markdown.render(text);

export function documentationElement(): HTMLElement {
  return Object.assign(document.createElement("div"), {
    className: "cm-documentation",
    tabIndex: 0,
  });
}

export function renderDocumentation(...paragraphs: string[]): HTMLElement {
  return Object.assign(documentationElement(), { innerHTML: inertHTMLOf(paragraphs.join("\n\n")) });
}

/** The match of a global `pattern` that touches `position`, on its line. */
export function matchAround({ doc }: EditorState, position: number, pattern: RegExp) {
  const start = Math.max(doc.lineAt(position).from, position - 200);
  const end = Math.min(doc.lineAt(position).to, position + 200);
  for (const { 0: text, index } of doc.sliceString(start, end).matchAll(pattern)) {
    const from = start + index;
    const to = from + text.length;
    if (from <= position && position <= to) return { from, to, text };
  }
  return undefined;
}
