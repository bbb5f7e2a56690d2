import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { Diagnostic } from "mlir-lab";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { OwnDialect } from "../protocol/own-dialects.ts";
import { assistance } from "./assistance.ts";
import { completion } from "./completion.ts";
import { type LanguageName, languages } from "./languages.ts";
import { type FindFix, toEditorDiagnostic } from "./lint.ts";
import { type Mark, marksField, offsetOf, setMarks, signGutter } from "./marks.ts";
import { theme } from "./theme.ts";

export interface CodeEditorProps {
  /** The accessible name. */
  label: string;
  language: LanguageName;
  value: string;
  /** Without it, the text cannot be changed. */
  onChange?: (value: string) => void;
  onCursorLine?: (line: number, column: number) => void;
  placeholder?: string;
  /** Default: line numbers. Signs are those of the marks. */
  gutters?: readonly ("numbers" | "signs")[];
  diagnostics?: readonly Diagnostic[];
  findFix?: FindFix;
  /** The first one is scrolled into view whenever the array is a new one. */
  marks?: readonly Mark[] | undefined;
  /** The cursor goes there, with the focus, whenever the object is a new one. */
  cursor?: { line: number; column: number } | undefined;
  /** The user's own, which are completed and documented too. */
  dialects?: () => readonly OwnDialect[];
}

/** Brings a mark into view. CodeMirror's own way would move the page too. */
const scrollingAlone = EditorView.scrollHandler.of((view, { head }, { y }) => {
  if (y !== "center") return false;
  const { scrollTop, clientHeight } = view.scrollDOM;
  const { top, bottom } = view.lineBlockAt(head);
  const isInView = top >= scrollTop && bottom + clientHeight / 5 <= scrollTop + clientHeight;
  if (!isInView) view.scrollDOM.scrollTop = top - clientHeight / 3;
  return true;
});

const reading = [
  theme,
  scrollingAlone,
  marksField,
  EditorView.lineWrapping,
  highlightSpecialChars(),
  highlightActiveLine(),
  bracketMatching(),
  keymap.of([...defaultKeymap, ...searchKeymap]),
];

const writing = [
  history(),
  indentOnInput(),
  closeBrackets(),
  completion,
  keymap.of([indentWithTab, ...closeBracketsKeymap, ...historyKeymap, ...lintKeymap]),
];

const languageSlot = new Compartment();

function extensionsFor(latest: { current: CodeEditorProps }, onText: (text: string) => void) {
  const { label, onChange, gutters = ["numbers"] } = latest.current;
  return [
    languageSlot.of([]),
    gutters.map((kind): Extension => (kind === "numbers" ? lineNumbers() : signGutter)),
    onChange ? writing : EditorState.readOnly.of(true),
    reading,
    EditorView.contentAttributes.of({
      "aria-label": label,
      tabindex: "0",
      ...(onChange
        ? { "aria-description": "Tab indents. Press Escape, then Tab, to leave." }
        : { inputmode: "none" }),
    }),
    EditorView.updateListener.of(({ transactions, state, docChanged, selectionSet }) => {
      if (transactions.some((transaction) => transaction.annotation(Transaction.remote))) return;
      if (docChanged) onText(state.doc.toString());
      if (selectionSet) {
        const { head } = state.selection.main;
        const { number, from } = state.doc.lineAt(head);
        latest.current.onCursorLine?.(number, head - from + 1);
      }
    }),
  ];
}

/** The one change that turns a text into another, so that the cursor and scrolling stay put. */
function changeBetween(old: string, text: string) {
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  while (from < shorter && old[from] === text[from]) from++;
  let kept = 0;
  while (kept < shorter - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
}

export function CodeEditor(props: CodeEditorProps) {
  const { value, language, diagnostics, marks, cursor, placeholder: hint } = props;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const shown = useRef(value);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const extensions = extensionsFor(latest, (text) => {
      shown.current = text;
      latest.current.onChange?.(text);
    });
    const parent = host.current as HTMLElement;
    const view = new EditorView({ parent, doc: shown.current, extensions });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const help = assistance(language, () => latest.current.dialects?.() ?? []);
    const extensions = [languages[language], help, hint ? placeholder(hint) : []];
    editor.current?.dispatch({ effects: languageSlot.reconfigure(extensions) });
  }, [language, hint]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || value === shown.current) return;
    shown.current = value;
    const changes = changeBetween(view.state.doc.toString(), value);
    view.dispatch({ changes, annotations: Transaction.remote.of(true) });
  }, [value]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || !diagnostics) return;
    const { state } = view;
    const placed = diagnostics.map((diagnostic) =>
      toEditorDiagnostic(state.doc, diagnostic, latest.current.findFix),
    );
    view.dispatch(setDiagnostics(state, placed));
  }, [diagnostics]);

  useLayoutEffect(() => {
    const view = editor.current;
    view?.dispatch({ effects: setMarks.of(marks ?? []) });
    const isTyping = latest.current.onChange && view?.hasFocus;
    if (!view || !marks?.[0] || isTyping) return;
    const first = offsetOf(view.state.doc, marks[0].line, 1);
    view.dispatch({ effects: EditorView.scrollIntoView(first, { y: "center" }) });
  }, [marks]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || !cursor) return;
    const anchor = offsetOf(view.state.doc, cursor.line, cursor.column);
    view.dispatch({ selection: { anchor }, scrollIntoView: true });
    view.focus();
  }, [cursor]);

  return <div class="code-editor" ref={host} />;
}
