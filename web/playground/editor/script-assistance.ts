// There is no type checker here. What a name stands for is read from the script's imports and from
// the names that the manual uses; for any other object, the members of all classes are offered.

import api from "virtual:script-api";
import type { Completion, CompletionContext } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import type { ApiEntry } from "../bundling/script-api.ts";
import type { Documentation } from "./assistance.ts";
import { matchAround, renderDocumentation } from "./documentation.ts";
import { completeOpName, documentationAt as opDocumentationAt } from "./op-assistance.ts";

const classes = new Map(Object.entries(api.classes));
const modules = new Map(Object.entries(api.modules));

const usualNames = new Map(
  Object.entries({
    ctx: "Context",
    pdl: "PDLModule",
    patterns: "RewritePatternSet",
    rewriter: "Rewriter",
    builder: "Builder",
    module: "Module",
    op: "Operation",
    root: "Operation",
    operation: "Operation",
    definingOp: "Operation",
    attributes: "AttributeMap",
    block: "Block",
    registry: "DialectRegistry",
  }),
);

function inherited(className: string | undefined, side: "members" | "statics"): ApiEntry[] {
  const found = classes.get(className ?? "");
  return found ? [...found[side], ...inherited(found.base, side)] : [];
}

function membersOf(receiver: string, script: string): ApiEntry[] {
  for (const [, name, specifier = ""] of script.matchAll(/\* as (\w+) from ["'](.*?)["']/g)) {
    if (name === receiver) return modules.get(specifier) ?? [];
  }
  if (classes.has(receiver)) return inherited(receiver, "statics");
  if (usualNames.has(receiver)) return inherited(usualNames.get(receiver), "members");
  if (/^[A-Z]|^console$/.test(receiver)) return [];
  const exported = [...modules.values()].flat().filter(({ kind }) => kind === "class");
  return exported.flatMap(({ name }) => classes.get(name)?.members ?? []);
}

function entriesAt(state: EditorState, from: number): ApiEntry[] {
  const line = state.doc.lineAt(from);
  const receiver = /(\w*)\??\.$/.exec(state.sliceDoc(Math.max(line.from, from - 100), from))?.[1];
  if (receiver !== undefined) return membersOf(receiver, state.doc.toString());
  const imported = /^\s*import\b.* from ["'](.*?)["']/.exec(line.text)?.[1];
  return modules.get(imported ?? "mlir-lab") ?? [];
}

function render({ signature, documentation }: ApiEntry): HTMLElement {
  return renderDocumentation(`\`\`\`\n${signature}\n\`\`\``, documentation);
}

function toCompletions(entries: ApiEntry[]): Completion[] {
  const firstByName = new Map(entries.toReversed().map((entry) => [entry.name, entry]));
  return Array.from(firstByName, ([label, entry]) => ({ label, info: () => render(entry) }));
}

const tokenAt = (state: EditorState, position: number) =>
  syntaxTree(state).resolveInner(position, -1);

export async function complete(context: CompletionContext, irdl: string) {
  const token = tokenAt(context.state, context.pos);
  if (token.name === "String") {
    if (context.matchBefore(/from ["'][\w/-]*/)) {
      return { from: token.from + 1, options: [...modules.keys()].map((label) => ({ label })) };
    }
    const namesOp = context.matchBefore(/(?:\.add\(|\.create\(|name [!=]== )["'][\w.]*/);
    return namesOp && completeOpName(token.from + 1, irdl);
  }
  if (/Comment|Template|Definition|Number/.test(token.name)) return null;
  const word = context.matchBefore(/\w*/);
  if (!word || !(context.explicit || context.matchBefore(/[\w.]/))) return null;
  const options = toCompletions(entriesAt(context.state, word.from));
  return { from: word.from, options, validFor: /^\w*$/ };
}

export async function documentationAt(
  state: EditorState,
  position: number,
): Promise<Documentation | undefined> {
  const token = tokenAt(state, position);
  if (token.name === "String") return opDocumentationAt(state, position);
  const word = matchAround(state, position, /\w+/g);
  if (!word || token.name.includes("Comment")) return undefined;
  const found = entriesAt(state, word.from).filter(({ name }) => name === word.text);
  const [entry] = found;
  // Where the class is unknown and several have the member, a guess would mislead.
  const isCertain =
    new Set(found.map(({ signature }) => signature)).size === 1 || entry?.kind === "function";
  return entry && isCertain ? { from: word.from, to: word.to, element: render(entry) } : undefined;
}
