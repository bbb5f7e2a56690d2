// Completion and documentation. Their data is loaded when it is first needed; if that fails, the
// editor goes on without them.

import type { CompletionContext, CompletionSource } from "@codemirror/autocomplete";
import { EditorState, type Extension, type Transaction } from "@codemirror/state";
import { activateHover, type EditorView, hoverTooltip, keymap } from "@codemirror/view";
import type { OwnDialect } from "../protocol/own-dialects.ts";
import type { LanguageName } from "./languages.ts";

function showAtCursor(view: EditorView, documentation: Extension): boolean {
  const { head } = view.state.selection.main;
  const until = (change: Transaction) => !!change.selection || change.docChanged;
  activateHover(view, head, 1, { until });
  // A problem's tooltip opens at once, which makes the editor drop one that is still loading.
  activateHover(view, head, 1, { until, tooltip: documentation });
  return true;
}

const hasMovedOn = ({ view, state }: CompletionContext) => view?.state.doc !== state.doc;

export function assistance(
  language: LanguageName | "pipeline",
  dialects: () => readonly OwnDialect[] = () => [],
): Extension {
  if (language === "c") return [];
  const load = () => {
    if (language === "pipeline") return import("./pass-assistance.ts");
    if (language === "tablegen") return import("./tablegen-assistance.ts");
    return language === "script" ? import("./script-assistance.ts") : import("./op-assistance.ts");
  };

  const autocomplete: CompletionSource = (context) =>
    load()
      .then(({ complete }) => complete(context, dialects()))
      // After a null, CodeMirror does not ask again for what has been typed while the code loaded.
      .then((result) => result ?? (hasMovedOn(context) ? { from: context.pos, options: [] } : null))
      .catch(() => null);

  const hover = hoverTooltip(async ({ state }, position) => {
    const found = await load()
      .then(({ documentationAt }) => documentationAt(state, position, dialects()))
      .catch(() => undefined);
    if (!found) return null;
    return { pos: found.from, end: found.to, create: () => ({ dom: found.element }) };
  });

  const languageData = [{ autocomplete }];
  return [
    EditorState.languageData.of(() => languageData),
    hover,
    keymap.of([{ key: "F1", run: (view) => showAtCursor(view, hover) }]),
  ];
}
