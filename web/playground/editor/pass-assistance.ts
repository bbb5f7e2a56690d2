import {
  type Completion,
  type CompletionContext,
  snippet,
  startCompletion,
} from "@codemirror/autocomplete";
import type { EditorState } from "@codemirror/state";
import passDocsURL from "@library/pass-docs.json?url";
import { onceDownloaded } from "../engine/fetching.ts";
import { type Documentation, matchAround, renderDocumentation } from "./documentation.ts";
import type { OptionDocs, PassDocs } from "./pass-docs.ts";
import { type Slot, slotAtEndOf } from "./pipeline-slots.ts";

const loadPasses = onceDownloaded(
  passDocsURL,
  (passes: PassDocs[]) => new Map(passes.map((pass) => [pass.name, pass])),
);

const usualPipelines = [
  "builtin.module(canonicalize,cse)",
  "builtin.module(inline,symbol-dce)",
  "builtin.module(loop-invariant-code-motion)",
  "builtin.module(sroa,mem2reg)",
];

function describeOption({ name, kind, isList, choices, description, default: usual }: OptionDocs) {
  const takes = choices.length > 0 ? choices.join(", ") : kind;
  const facts = [isList ? `${takes}, a list` : takes, ...(usual ? [`default ${usual}`] : [])];
  return `**\`${name}\`** (${facts.join("; ")}) ${description}`;
}

function renderPass({ name, summary, anchor, engine, options, description }: PassDocs) {
  const facts = [
    anchor ? `Runs on \`${anchor}\`.` : "",
    engine === "full" ? "In the full engine, which is loaded when needed." : "",
  ];
  const list = options.map((option) => `- ${describeOption(option)}`).join("\n");
  return renderDocumentation(`**\`${name}\`** ${summary}`, facts.join(" "), description, list);
}

/** Writes a text with the cursor at its `#{}`, and offers what can stand there. */
function continuing(template: string): NonNullable<Completion["apply"]> {
  return (view, completion, from, to) => {
    snippet(template)(view, completion, from, to);
    startCompletion(view);
  };
}

/** A pass comes with the ops that it must be nested under, where those are missing. */
function nested({ name, anchor }: PassDocs, anchors: string[], isAlone: boolean) {
  const isAtTop = (anchors.at(-1) ?? "builtin.module") === "builtin.module";
  const inner =
    isAtTop && anchor && anchor !== "builtin.module" ? `${anchor}(${name}#{})` : `${name}#{}`;
  return snippet(isAlone ? `builtin.module(${inner})` : inner);
}

const completionOfPass = (pass: PassDocs, prefix = ""): Completion => ({
  label: prefix + pass.name,
  detail: pass.summary,
  info: () => renderPass(pass),
});

function completionOfOption(option: OptionDocs): Completion {
  const { name, kind, description } = option;
  return {
    label: name,
    detail: description,
    info: () => renderDocumentation(describeOption(option)),
    ...(kind !== "boolean" && { apply: continuing(`${name}=#{}`) }),
  };
}

function completionsFor(slot: Slot, passes: Map<string, PassDocs>, before: string): Completion[] {
  if (slot.kind === "flag") {
    const { dashes } = slot;
    const label = `${dashes}pass-pipeline`;
    const apply = continuing(`${label}="builtin.module(#{})"`);
    return [
      ...Array.from(passes.values(), (pass) => completionOfPass(pass, dashes)),
      { label, detail: "A pipeline, with its nesting spelt out", apply },
    ];
  }
  if (slot.kind === "pass") {
    const isAlone = /^\s*$|pipeline=["']?$/.test(before);
    const anchors = isAlone ? ["builtin.module"] : ["builtin.module", "func.func", "llvm.func"];
    return [
      ...(before === "" ? usualPipelines.map((label) => ({ label, boost: 1 })) : []),
      ...Array.from(passes.values(), (pass) => ({
        ...completionOfPass(pass),
        apply: nested(pass, slot.anchors, isAlone),
      })),
      ...anchors.map((label) => ({
        label,
        detail: "Runs passes on each such op",
        apply: continuing(`${label}(#{})`),
      })),
    ];
  }
  const options = passes.get(slot.pass)?.options ?? [];
  if (slot.kind === "option") {
    return options.filter(({ name }) => !slot.given.includes(name)).map(completionOfOption);
  }
  const option = options.find(({ name }) => name === slot.option);
  const values = option?.kind === "boolean" ? ["true", "false"] : (option?.choices ?? []);
  return values.map((label) => ({ label }));
}

export async function complete({ state, pos, explicit }: CompletionContext) {
  const text = state.sliceDoc(0, pos);
  const slot = slotAtEndOf(text);
  if (!slot) return null;
  const { from, kind } = slot;
  // Unasked, the list of all passes opens only where one must follow.
  const isAmongPasses = kind === "pass" || kind === "flag";
  if (!explicit && isAmongPasses && from === pos && !/[(,]$/.test(text)) return null;
  const options = completionsFor(slot, await loadPasses(), text.slice(0, from));
  // A dash at the start of a word changes every label, so the list is made anew for each key.
  return { from, options };
}

export async function documentationAt(
  state: EditorState,
  position: number,
): Promise<Documentation | undefined> {
  const word = matchAround(state, position, /\w[\w-]*/g);
  const slot = word && slotAtEndOf(state.sliceDoc(0, word.to));
  if (!word || !slot || slot.kind === "value") return undefined;
  const passes = await loadPasses();
  if (slot.kind !== "option") {
    const pass = passes.get(word.text);
    return pass && { ...word, element: renderPass(pass) };
  }
  const option = passes.get(slot.pass)?.options.find(({ name }) => name === word.text);
  return option && { ...word, element: renderDocumentation(describeOption(option)) };
}
