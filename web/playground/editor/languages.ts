// Highlighting only. What is valid is for MLIR's own parsers to say.

import { javascript } from "@codemirror/lang-javascript";
import { LanguageSupport, StreamLanguage, type StringStream } from "@codemirror/language";
import { tablegen } from "./tablegen-language.ts";

export type LanguageName = "mlir" | "pdll" | "tablegen" | "script" | "c";

type Rule = [pattern: RegExp, style: string | null];

interface Nesting {
  depth: number;
}

const string = /^"(?:[^"\\]|\\.)*"?/;
const number = /^(?:0x[\da-f]+|\d+(?:\.\d*)?(?:e[+-]?\d+)?)/i;
const word = /^[A-Za-z_]\w*/;

const mlirRules: Rule[] = [
  [/^"[a-z_]\w*(?:\.\w+)+"/, "variableName.function"],
  [string, "string"],
  [/^%[\w$.#-]+/, "variableName.special"],
  [/^(?:@(?:[\w$.]+|"[^"]*")|\^[\w$.]+)/, "labelName"],
  [/^![\w.]+/, "typeName"],
  [/^#[\w.]+/, "atom"],
  [/^x?(?:[su]?i\d+|b?f\d+\w*|index|none)\b/, "typeName"],
  [/^(?:tensor|memref|vector|tuple|complex)(?=<)/, "typeName"],
  [/^(?:true|false|unit|dense|affine_map|affine_set|loc)\b/, "atom"],
  [/^[a-z_]\w*(?:\.\w+)+/, "variableName.function"],
  [
    /^(?:module|return|call|private|to|step|iter_args|else|do|ins|outs|benefit|rewrite|replace|erase|with|of|packed|(?:type|operand|result|attribute)s?|operation|apply_native_\w+)\b/,
    "keyword",
  ],
  [number, "number"],
  [/^x(?=[\d?])/, null],
  [word, null],
];

const pdllRules: Rule[] = [
  [string, "string"],
  [/^#include\b/, "keyword"],
  [
    /^(?:Pattern|Constraint|Rewrite|let|replace|rewrite|erase|with|return|benefit|recursion|not|op|attr|type)\b/,
    "keyword",
  ],
  [/^(?:Attr|Op|Type|TypeRange|Value|ValueRange)\b/, "typeName"],
  [/^[a-z_]\w*(?:\.\w+)+(?=>)/, "variableName.function"],
  [/^[A-Z]\w*/, "labelName"],
  [number, "number"],
  [word, null],
];

/** Enough for the declarations that Structs shows. */
const cRules: Rule[] = [
  [string, "string"],
  [/^(?:#include|struct|sizeof|_Alignas|_Static_assert|__attribute__)\b/, "keyword"],
  [/^(?:\w+_t|bool|char|double|float|long|unsigned|void|_+(?:Complex|\w+\d))\b/, "typeName"],
  [number, "number"],
  [word, null],
];

function defineLanguage(name: string, rules: Rule[]): LanguageSupport {
  const language = StreamLanguage.define<Nesting>({
    name,
    startState: () => ({ depth: 0 }),
    token(stream: StringStream, nesting) {
      if (stream.eatSpace()) return null;
      if (stream.match(/^\/\/.*/)) return "comment";
      const rule = rules.find(([pattern]) => stream.match(pattern));
      if (rule) return rule[1];
      const character = stream.next();
      if (character === "{") nesting.depth++;
      if (character === "}") nesting.depth--;
      return null;
    },
    indent: ({ depth }, after, { unit }) => Math.max(depth - Number(after[0] === "}"), 0) * unit,
    languageData: {
      commentTokens: { line: "//" },
      indentOnInput: /^\s*\}$/,
      closeBrackets: { brackets: ["(", "[", "{", '"'] },
    },
  });
  return new LanguageSupport(language);
}

export const languages: Record<LanguageName, LanguageSupport> = {
  mlir: defineLanguage("mlir", mlirRules),
  pdll: defineLanguage("pdll", pdllRules),
  tablegen,
  c: defineLanguage("c", cRules),
  script: javascript({ typescript: true }),
};
