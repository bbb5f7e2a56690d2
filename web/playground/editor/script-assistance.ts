// There is no type checker here. What a name stands for is read from the script's imports and from
// the names that the manual uses; for any other object, the members of all classes are offered.

import api from "virtual:script-api";
import type { Completion, CompletionContext } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import type { ApiEntry } from "../bundling/script-api.ts";
import type { OwnDialect } from "../protocol/own-dialects.ts";
import { type Accessor, accessorsInScript, completionsOfAccessors } from "./accessors.ts";
import { renderDeclaration } from "./declaration.tsx";
import { type Documentation, matchAround, renderDocumentation } from "./documentation.ts";
import { hooksAt } from "./hook-assistance.ts";
import { completeOpName, documentationAt as opDocumentationAt } from "./op-assistance.ts";
import { importing } from "./script-imports.ts";

const classes = new Map(Object.entries(api.classes));
const modules = new Map(Object.entries(api.modules));

const usualNames = new Map(
  Object.entries({
    ctx: "Context",
    pdl: "PDLModule",
    patterns: "RewritePatternSet",
    target: "ConversionTarget",
    typeConverter: "TypeConverter",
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

function receiverAt(state: EditorState, from: number): string | undefined {
  const start = Math.max(state.doc.lineAt(from).from, from - 100);
  return /(\w*)\??\.$/.exec(state.sliceDoc(start, from))?.[1];
}

function entriesAt(state: EditorState, from: number): ApiEntry[] {
  const line = state.doc.lineAt(from);
  const receiver = receiverAt(state, from);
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

const dialects: Completion[] = [...modules.keys()].flatMap((specifier) => {
  const name = /\/dialects\/(\w+)$/.exec(specifier)?.[1];
  if (!name) return [];
  const apply = importing({ name, specifier, isNamespace: true });
  return { label: name, detail: "a dialect's builders", apply };
});

/** Each imports the name that it writes, or the class whose member that is. */
function completionsAt(state: EditorState, from: number): Completion[] {
  const completions = toCompletions(entriesAt(state, from));
  if (/^\s*import\b/.test(state.doc.lineAt(from).text)) return completions;
  const receiver = receiverAt(state, from);
  const exported = new Set(modules.get("mlir-lab")?.map(({ name }) => name));
  const withImports = completions.map((completion) => {
    const name = receiver ?? completion.label;
    if (!exported.has(name)) return completion;
    return { ...completion, apply: importing({ name, specifier: "mlir-lab" }) };
  });
  return receiver === undefined ? [...withImports, ...dialects] : withImports;
}

const membersOfOps = new Set([
  "context",
  "id",
  ...inherited("OpView", "members").map(({ name }) => name),
]);

/** After whatever may be an op, a type or an attribute of the user's. */
function accessorsAt(state: EditorState, from: number, own: readonly OwnDialect[]): Accessor[] {
  const receiver = receiverAt(state, from);
  if (receiver === undefined || /^[A-Z]|^console$/.test(receiver)) return [];
  if ((usualNames.get(receiver) ?? "Operation") !== "Operation") return [];
  const before = state.sliceDoc(0, from);
  if (before.includes(`* as ${receiver} from`)) return [];
  return accessorsInScript(own, before, (name) => membersOfOps.has(name));
}

const tokenAt = (state: EditorState, position: number) =>
  syntaxTree(state).resolveInner(position, -1);

export async function complete(context: CompletionContext, own: readonly OwnDialect[]) {
  const token = tokenAt(context.state, context.pos);
  if (token.name === "String") {
    if (context.matchBefore(/from ["'][\w/-]*/)) {
      return { from: token.from + 1, options: [...modules.keys()].map((label) => ({ label })) };
    }
    const namesOp = context.matchBefore(
      /(?:\.add(?:OpHooks)?\(|\.create\(|name [!=]== )["'][\w.]*/,
    );
    return namesOp && completeOpName(token.from + 1, own);
  }
  const word = context.matchBefore(/\w*/);
  if (!word || !(context.explicit || context.matchBefore(/[\w.]/))) return null;
  const { from, text } = word;
  const hooks = hooksAt(context.state, context.pos);
  if (hooks) return { from, options: toCompletions(hooks), validFor: /^\w*$/ };
  if (/Comment|Template|Definition|Number/.test(token.name)) return null;
  const accessors = completionsOfAccessors(accessorsAt(context.state, from, own));
  const options = [...accessors, ...completionsAt(context.state, from)];
  if (context.explicit || receiverAt(context.state, from) !== undefined) {
    return { from, options, validFor: /^\w*$/ };
  }
  // Most words are keywords or the script's own, whose letters are scattered over some long name.
  return { from, options: options.filter(({ label }) => label.startsWith(text)) };
}

export async function documentationAt(
  state: EditorState,
  position: number,
  own: readonly OwnDialect[],
): Promise<Documentation | undefined> {
  const token = tokenAt(state, position);
  if (token.name === "String") return opDocumentationAt(state, position, own);
  const word = matchAround(state, position, /\w+/g);
  if (!word || token.name.includes("Comment")) return undefined;
  const accessor = accessorsAt(state, word.from, own).find(({ name }) => name === word.text);
  if (accessor) return { ...word, element: renderDeclaration(accessor.declaration) };
  const entries = hooksAt(state, word.to) ?? entriesAt(state, word.from);
  const found = entries.filter(({ name }) => name === word.text);
  const [entry] = found;
  // Where the class is unknown and several have the member, a guess would mislead.
  const isCertain =
    new Set(found.map(({ signature }) => signature)).size === 1 || entry?.kind === "function";
  return entry && isCertain ? { from: word.from, to: word.to, element: render(entry) } : undefined;
}
