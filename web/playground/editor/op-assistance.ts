import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { EditorState } from "@codemirror/state";
import odsDocsURL from "@library/ods-docs.json?url";
import { download } from "../engine/downloads.ts";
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

let loading: Promise<Map<string, OpDocs>> | undefined;

function loadOps(): Promise<Map<string, OpDocs>> {
  loading ??= download(odsDocsURL)
    .then((response) => response.json())
    .then(({ ops }) => new Map(Object.entries<OpDocs>(ops)))
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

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

/** Read from the text, so that a dialect which does not yet load still helps. */
function opsOfDialect(irdl: string): Completion[] {
  let dialect = "";
  return [...irdl.matchAll(/irdl\.(dialect|operation)\s+@([\w$.]+)/g)].flatMap(([, kind, name]) => {
    if (kind === "operation") return { label: `${dialect}.${name}`, detail: "your op", boost: 1 };
    dialect = name ?? "";
    return [];
  });
}

export async function completeOpName(from: number, irdl: string): Promise<CompletionResult> {
  const bundled = Array.from(await loadOps(), ([label, op]) => ({
    label,
    detail: op.summary,
    info: () => renderOp(label, op),
  }));
  return { from, options: [...opsOfDialect(irdl), ...bundled], validFor: /^\w*\.[\w.]*$/ };
}

export async function complete(context: CompletionContext, irdl: string) {
  const name = context.matchBefore(/(?<![\w%@^!#.])(?:[a-z_][\w.]*)?/);
  if (!name || context.matchBefore(/\/\/.*/)) return null;
  // Unasked, the list opens only where nothing but an op's name can be meant.
  const isOpName = name.text.includes(".") || context.matchBefore(/(?:\b[oO]p<|operation ")\w*/);
  if (!context.explicit && !isOpName) return null;
  const result = await completeOpName(name.from, irdl);
  const dialect = /^\w+\./.exec(name.text)?.[0] ?? "";
  return { ...result, options: result.options.filter(({ label }) => label.startsWith(dialect)) };
}

export async function documentationAt(
  state: EditorState,
  position: number,
): Promise<Documentation | undefined> {
  const name = matchAround(state, position, /(?<![\w%@^!#.])[a-z_][\w.]*/g);
  if (!name) return undefined;
  const ops = await loadOps();
  // Inside a function or a pattern, its own dialect's name may be left out.
  const candidates = ["", "func.", "builtin.", "pdl."].map((prefix) => prefix + name.text);
  const fullName = candidates.find((candidate) => ops.has(candidate)) ?? "";
  const op = ops.get(fullName);
  return op && { from: name.from, to: name.to, element: renderOp(fullName, op) };
}
