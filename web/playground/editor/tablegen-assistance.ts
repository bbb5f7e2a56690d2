// ODS and DRR name an op, a type or an attribute by its record.

import type { CompletionContext } from "@codemirror/autocomplete";
import type { EditorState } from "@codemirror/state";
import type { Declaration, OwnDialect } from "../protocol/own-dialects.ts";
import { renderDeclaration } from "./declaration.tsx";
import { type Documentation, matchAround } from "./documentation.ts";

function recordsOf(dialects: readonly OwnDialect[]): Declaration[] {
  return dialects
    .flatMap(({ ops, kinds, enums }) => [...ops, ...kinds, ...enums])
    .filter(({ record }) => record);
}

export function complete(context: CompletionContext, dialects: readonly OwnDialect[]) {
  const word = context.matchBefore(/(?<![\w$"])\w*/);
  if (!word || context.matchBefore(/\/\/.*|\bdef\s+\w*/)) return null;
  if (!context.explicit && !/^[A-Z]/.test(word.text)) return null;
  const options = recordsOf(dialects).map((declaration) => ({
    label: declaration.record,
    detail: declaration.name,
    info: () => renderDeclaration(declaration),
  }));
  return { from: word.from, options, validFor: /^\w+$/ };
}

export function documentationAt(
  state: EditorState,
  position: number,
  dialects: readonly OwnDialect[],
): Documentation | undefined {
  const word = matchAround(state, position, /\w+/g);
  const declaration = recordsOf(dialects).find(({ record }) => record === word?.text);
  return word && declaration && { ...word, element: renderDeclaration(declaration) };
}
