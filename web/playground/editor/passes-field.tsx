import {
  acceptCompletion,
  closeBrackets,
  closeBracketsKeymap,
  completionStatus,
  startCompletion,
} from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, placeholder } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { assistance } from "./assistance.ts";
import { completion } from "./completion.ts";
import { theme } from "./theme.ts";

const longestShortText = 26;
const hint = "pipeline or RUN line";

const offerIfEmpty = (view: EditorView) => view.state.doc.length === 0 && startCompletion(view);

/** Enter adds no line, but pasted text keeps its own, as a RUN line may go on over several. */
const takeCompletion = (view: EditorView) => acceptCompletion(view) || true;

const field = [
  theme,
  EditorView.lineWrapping,
  highlightSpecialChars(),
  history(),
  bracketMatching(),
  closeBrackets(),
  completion,
  assistance("pipeline"),
  // A string would also become `aria-placeholder`, which a combobox may not have.
  placeholder(() => Object.assign(document.createElement("span"), { textContent: hint })),
  keymap.of([
    { key: "Enter", run: takeCompletion, shift: takeCompletion },
    { key: "ArrowDown", run: offerIfEmpty },
    ...closeBracketsKeymap,
    ...historyKeymap,
    ...standardKeymap,
  ]),
  EditorView.domEventObservers({ click: (_, view) => void offerIfEmpty(view) }),
  EditorView.contentAttributes.of(({ state }) => ({
    role: "combobox",
    "aria-label": "Passes",
    "aria-description": hint,
    "aria-multiline": "false",
    "aria-expanded": String(completionStatus(state) === "active"),
  })),
];

export function PassesField({ value, onChange }: { value: string; onChange(value: string): void }) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const latest = useRef(onChange);
  latest.current = onChange;

  useLayoutEffect(() => {
    const reporting = EditorView.updateListener.of(({ transactions, docChanged, state }) => {
      const isFromOutside = transactions.some((one) => one.annotation(Transaction.remote));
      if (docChanged && !isFromOutside) latest.current(state.doc.toString());
    });
    const parent = host.current as HTMLElement;
    const view = new EditorView({ parent, extensions: [field, reporting] });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || value === view.state.doc.toString()) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: value },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }, [value]);

  return (
    <div class={value.length > longestShortText ? "passes is-long" : "passes"}>
      <span aria-hidden="true" onClick={() => editor.current?.focus()}>
        Passes
      </span>
      <div class="passes-field" ref={host} />
    </div>
  );
}
