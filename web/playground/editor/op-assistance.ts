import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { EditorState } from "@codemirror/state";
import odsDocsURL from "@library/ods-docs.json?url";
import { onceDownloaded } from "../engine/fetching.ts";
import { type Declaration, namedInIR, type OwnDialect } from "../protocol/own-dialects.ts";
import { accessorsInPDLL, completionsOfAccessors } from "./accessors.ts";
import { renderDeclaration } from "./declaration.tsx";
import { type Documentation, matchAround, renderDocumentation } from "./documentation.ts";

interface Part {
  name: string;
  summary: string;
}

interface OpDocs {
  summary: string;
  description: string;
  operands: Part[];
  results: Part[];
  attributes: Part[];
}

const loadOps = onceDownloaded(
  odsDocsURL,
  ({ ops }: { ops: Record<string, OpDocs> }) => new Map(Object.entries(ops)),
);

function renderOp(name: string, op: OpDocs): HTMLElement {
  const describe = ({ name, summary }: Part) => `\`${name}\`${summary ? ` (${summary})` : ""}`;
  const parts = Object.entries({
    Operands: op.operands,
    Attributes: op.attributes,
    Results: op.results,
  }).flatMap(([title, list]) =>
    list.length > 0 ? `**${title}:** ${list.map(describe).join(", ")}` : [],
  );
  return renderDocumentation(`**\`${name}\`** ${op.summary}`, parts.join("  \n"), op.description);
}

const isOp = ({ name }: Declaration) => !/^[!#]/.test(name);

function completionOf(declaration: Declaration): Completion {
  const { name, summary, record } = declaration;
  const completion = { label: name, detail: summary || "your own", boost: 1 };
  return record ? { ...completion, info: () => renderDeclaration(declaration) } : completion;
}

export async function completeOpName(
  from: number,
  dialects: readonly OwnDialect[],
): Promise<CompletionResult> {
  const bundled = Array.from(await loadOps(), ([label, op]) => ({
    label,
    detail: op.summary,
    info: () => renderOp(label, op),
  }));
  const own = namedInIR(dialects).filter(isOp).map(completionOf);
  return { from, options: [...own, ...bundled], validFor: /^\w*\.[\w.]*$/ };
}

function accessorsAt(state: EditorState, from: number, dialects: readonly OwnDialect[]) {
  const followsDot = state.sliceDoc(from - 1, from) === ".";
  return followsDot
    ? accessorsInPDLL(dialects, state.sliceDoc(Math.max(from - 10_000, 0), from))
    : [];
}

function ownDocumentationAt(state: EditorState, position: number, dialects: readonly OwnDialect[]) {
  const name = matchAround(state, position, /(?<![\w%@^.])[!#]?[A-Za-z_][\w.]*/g);
  const word = matchAround(state, position, /\w+/g);
  const named = namedInIR(dialects).find((one) => one.record && one.name === name?.text);
  if (name && named) return { ...name, element: renderDeclaration(named) };
  const result =
    word && accessorsAt(state, word.from, dialects).find((it) => it.name === word.text);
  return word && result && { ...word, element: renderDeclaration(result.declaration) };
}

export async function complete(context: CompletionContext, dialects: readonly OwnDialect[]) {
  if (context.matchBefore(/\/\/.*/)) return null;
  const kind = context.matchBefore(/[!#][\w.]*/);
  if (kind) {
    const options = namedInIR(dialects)
      .filter(({ name }) => name[0] === kind.text[0])
      .map(completionOf);
    return { from: kind.from, options, validFor: /^[!#][\w.]*$/ };
  }
  const from = context.matchBefore(/\w*/)?.from ?? context.pos;
  const results = accessorsAt(context.state, from, dialects);
  if (results.length > 0)
    return { from, options: completionsOfAccessors(results), validFor: /^\w*$/ };

  const name = context.matchBefore(/(?<![\w%@^!#.])(?:[a-z_][\w.]*)?/);
  if (!name) return null;
  // Unasked, the list opens only where nothing but an op's name can be meant.
  const isOpName = name.text.includes(".") || context.matchBefore(/(?:\b[oO]p<|operation ")\w*/);
  if (!context.explicit && !isOpName) return null;
  const result = await completeOpName(name.from, dialects);
  const dialect = /^\w+\./.exec(name.text)?.[0] ?? "";
  return { ...result, options: result.options.filter(({ label }) => label.startsWith(dialect)) };
}

export async function documentationAt(
  state: EditorState,
  position: number,
  dialects: readonly OwnDialect[],
): Promise<Documentation | undefined> {
  const own = ownDocumentationAt(state, position, dialects);
  if (own) return own;
  const name = matchAround(state, position, /(?<![\w%@^!#.])[a-z_][\w.]*/g);
  if (!name) return undefined;
  const ops = await loadOps();
  // Inside a function or a pattern, its own dialect's name may be left out.
  const candidates = ["", "func.", "builtin.", "pdl."].map((prefix) => prefix + name.text);
  const fullName = candidates.find((candidate) => ops.has(candidate)) ?? "";
  const op = ops.get(fullName);
  return op && { from: name.from, to: name.to, element: renderOp(fullName, op) };
}
