// The names of hooks, in the object that `addOpHooks` and its like are given.

import api from "virtual:script-api";
import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import type { ApiEntry } from "../bundling/script-api.ts";

const interfaces = new Map(Object.entries(api.hooks));

/** Undefined unless the name of a hook may end at `position`, or go on through it. */
export function hooksAt(state: EditorState, position: number): ApiEntry[] | undefined {
  const token = syntaxTree(state).resolveInner(position, -1);
  const holders: Record<string, typeof token | null | undefined> = {
    PropertyDefinition: token.parent?.parent,
    "{": token.parent,
    ",": token.parent,
    ObjectExpression: token,
  };
  const object = holders[token.name];
  if (object?.name !== "ObjectExpression" || object.parent?.name !== "ArgList") return undefined;
  const { from } = object.parent;
  const adder = /\badd(\w+Hooks)\s*$/.exec(state.sliceDoc(Math.max(from - 40, 0), from));
  return interfaces.get(adder?.[1] ?? "");
}
