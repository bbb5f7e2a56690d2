// The colours are the custom properties of styles/theme.css.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export const highlighting = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: [tags.string, tags.regexp], color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.atom, tags.null], color: "var(--code-number)" },
  { tag: [tags.typeName, tags.className], color: "var(--code-type)" },
  { tag: tags.special(tags.variableName), color: "var(--text)" },
  { tag: tags.labelName, color: "var(--text)", fontWeight: "600" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName)],
    color: "var(--code-op)",
  },
]);

const appearance = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { padding: "0.5em 0", caretColor: "var(--text)" },
  ".cm-line": { padding: "0 0.75em 0 2.5em", textIndent: "-2em" },
  ".cm-line *": { textIndent: "0" },
  ".cm-placeholder": { color: "var(--muted)" },
  ".cm-gutters": { background: "var(--surface)", color: "var(--muted)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "3em", padding: "0 0.6em 0 0.5em" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { boxShadow: "inset 0 0 0 100vmax var(--active-line)" },
  "&.cm-focused .cm-matchingBracket": { background: "none", outline: "1px solid var(--muted)" },
  ".cm-content ::selection": { background: "var(--selection)" },

  ".cm-signs .cm-gutterElement": { width: "1.5em", textAlign: "center", fontWeight: "700" },
  ".cm-signs:not(:first-child) .cm-gutterElement": { width: "1.1em" },
  ".mark-added, .sign-added, .mark-success, .sign-success": { background: "var(--good-soft)" },
  ".mark-removed, .sign-removed": { background: "var(--bad-soft)" },
  ".sign-added, .sign-success": { color: "var(--good)" },
  ".sign-removed, .sign-failure": { color: "var(--bad)" },
  ".mark-success, .sign-success": { background: "none" },
  ".mark-legal, .sign-legal": { background: "var(--good-soft)" },
  ".mark-illegal, .sign-illegal": { background: "var(--bad-soft)" },
  ".mark-unknown, .sign-unknown": { background: "var(--warn-soft)" },
  ".sign-legal": { color: "var(--good)" },
  ".sign-illegal": { color: "var(--bad)" },
  ".sign-unknown": { color: "var(--warn)" },
  ".mark-picked": { background: "var(--accent-soft)" },
  ".mark-match": {
    background: "var(--match-soft)",
    borderRadius: "2px",
    boxShadow: "0 1.5px 0 var(--match)",
  },
  ".mark-mismatch": {
    background: "var(--bad-soft)",
    borderRadius: "2px",
    outline: "1.5px dashed var(--bad)",
  },

  ".cm-tooltip": {
    background: "var(--raised)",
    color: "var(--text)",
    border: "1px solid var(--border)",
    borderRadius: "6px",
    boxShadow: "var(--shadow)",
    fontFamily: "var(--sans)",
    maxWidth: "min(36rem, 92vw)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", padding: "0.2em" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.2em 0.5em", borderRadius: "4px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--accent-soft)",
    color: "var(--text)",
  },
  ".cm-completionDetail": { color: "var(--muted)", fontFamily: "var(--sans)", fontStyle: "normal" },
  ".cm-tooltip.cm-completionInfo": { padding: "0" },
  ".cm-diagnostic": { padding: "0.5em 0.75em", whiteSpace: "pre-wrap" },
  ".cm-diagnosticAction": { background: "var(--accent)", color: "var(--on-accent)" },
  ".cm-documentation": {
    padding: "0.6em 0.8em",
    maxHeight: "20em",
    overflow: "auto",
    whiteSpace: "normal",
  },
  ".cm-documentation > *": { margin: "0 0 0.5em" },
  ".cm-documentation > :last-child": { marginBottom: "0" },
  ".cm-documentation code": { fontFamily: "var(--mono)", fontSize: "0.95em" },
  ".cm-documentation pre": { whiteSpace: "pre-wrap" },
  ".cm-panels": { background: "var(--ground)", color: "var(--text)", zIndex: "1" },
  ".cm-panels-bottom": { borderTop: "1px solid var(--border)" },
  ".cm-button": { background: "var(--surface)", border: "1px solid var(--control-border)" },
  ".cm-textfield": { background: "var(--surface)", border: "1px solid var(--control-border)" },
  ".cm-searchMatch, .cm-searchMatch-selected": { background: "var(--selection)" },
});

export const theme = [appearance, syntaxHighlighting(highlighting)];
