// Highlighting for ODS and DRR. CodeMirror has no mode for TableGen.

import { LanguageSupport, StreamLanguage, type StringStream } from "@codemirror/language";

/** What may go on over several lines. */
const stretches = [
  { start: "/*", end: "*/", style: "comment" },
  { start: "[{", end: "}]", style: "string" },
];

interface State {
  depth: number;
  inside: (typeof stretches)[number] | undefined;
}

const rules: [pattern: RegExp, style: string | null][] = [
  [/^\/\/.*/, "comment"],
  [/^"(?:[^"\\]|\\.)*"?/, "string"],
  [/^(?:#(?:ifn?def|define|else|endif)|![a-z]+)\b/, "keyword"],
  [
    /^(?:assert|class|def|defm|defset|deftype|defvar|dump|else|field|foreach|if|in|include|let|multiclass|then)\b/,
    "keyword",
  ],
  [/^(?:bits?|code|dag|int|list|string)\b/, "typeName"],
  [/^(?:true|false)\b/, "atom"],
  [/^(?:ins|outs|region|successor|either|variadic)\b(?!\s*=)/, "variableName.function"],
  [/^\$\w+/, "labelName"],
  [/^[A-Z]\w*/, "typeName"],
  [/^(?:0x[\da-f]+|0b[01]+|\d+)\b/i, "number"],
  [/^\w+/, null],
];

function token(stream: StringStream, state: State): string | null {
  if (!state.inside && stream.eatSpace()) return null;
  state.inside ??= stretches.find(({ start }) => stream.match(start));
  if (state.inside) {
    const { end, style } = state.inside;
    if (stream.skipTo(end) && stream.match(end)) state.inside = undefined;
    else stream.skipToEnd();
    return style;
  }
  const rule = rules.find(([pattern]) => stream.match(pattern));
  if (rule) return rule[1];
  state.depth += { "{": 1, "}": -1 }[stream.next() ?? ""] ?? 0;
  return null;
}

export const tablegen = new LanguageSupport(
  StreamLanguage.define<State>({
    name: "tablegen",
    startState: () => ({ depth: 0, inside: undefined }),
    token,
    indent: ({ depth, inside }, after, { unit }) =>
      inside ? null : Math.max(depth - Number(after[0] === "}"), 0) * unit,
    languageData: {
      commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
      indentOnInput: /^\s*\}$/,
      closeBrackets: { brackets: ["(", "[", "{", '"'] },
    },
  }),
);
