// The uses of ops in their descriptions. Some are older than the op's syntax, so MLIR tries them.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { nativeTools } from "../support/toolchain.ts";
import type { OpModel } from "./op-model.ts";

const openBraces = (text: string) => text.split("{").length - text.split("}").length;

/** The op that starts on the first of `lines`, with `...` for the ops in its regions. */
function outlineOf([first = "", ...rest]: string[]): string {
  const indent = first.search(/\S/);
  const kept = [first.slice(indent)];
  let depth = openBraces(first);
  for (const line of rest) {
    const goesOn = line.search(/\S/) > indent || /^\s*(ins|outs|->|[:{(])/.test(line);
    if (!goesOn && depth <= 0) break;
    const isOwn = depth === 0 || (depth === 1 && /^\s*(\}|\^bb0)/.test(line));
    if (isOwn) kept.push(line.replace(new RegExp(`^ {0,${indent}}`), ""));
    else if (kept.at(-1) !== "  ...") kept.push("  ...");
    depth += openBraces(line);
  }
  return kept.join("\n");
}

function usesIn(description: string, name: string): string[] {
  const start = new RegExp(`^ *(%[^=]*= *)?${name.replaceAll(".", "\\.")}(?![\\w.])`);
  // Some examples leave the element type open, as `T`.
  const lines = description
    .replaceAll("xT>", "xf32>")
    .split("\n")
    .map((line) => line.replace(/\s*\/\/.*|\s+$/, ""));
  return lines.flatMap((line, at) => (start.test(line) ? [outlineOf(lines.slice(at))] : []));
}

/** The first error in each text. An undefined value ensures one, and keeps the verifier away. */
function firstErrors(texts: string[]): string[] {
  const chunks = texts.map(
    (text) => `func.func @f() {\n${text.replace(/^ *\.\.\.$/gm, "")}\nreturn %undefined : i1\n}`,
  );
  const { stderr } = spawnSync(join(nativeTools(), "mlir-opt"), ["--split-input-file"], {
    input: chunks.join("\n// -----\n"),
    encoding: "utf8",
  });
  const errors = new Map<string, string>();
  for (const [, chunk = "", error = ""] of stderr.matchAll(
    /^within split at (\S+).* error: (.*)/gm,
  )) {
    if (!errors.has(chunk)) errors.set(chunk, error);
  }
  if (errors.size !== texts.length) throw new Error(`mlir-opt left out an example: ${stderr}`);
  return [...errors.values()];
}

/** For each op, a use that lacks only the definitions of its values; one with a body if possible. */
export function examplesOf(ops: OpModel[]): Map<OpModel, string> {
  const uses = ops.flatMap((op) => {
    // An op whose parser is all C++ may be shown better where another op is described.
    const others = op.record.text("hasCustomAssemblyFormat") === "1" ? ops : [];
    const texts = [op, ...others]
      .filter(({ description }) => description.includes(op.name))
      .flatMap(({ description }) => usesIn(description, op.name));
    return [...new Set(texts)].map((text) => ({ op, text }));
  });
  const errors = firstErrors(uses.map(({ text }) => text));
  const current = uses.filter((_, index) =>
    /undeclared SSA|undefined (block|symbol alias)/.test(errors[index] ?? ""),
  );
  const withBody = current.filter(({ text }) => text.includes("\n  ..."));
  // Of an op's entries, a map keeps the last.
  return new Map([...withBody, ...current].reverse().map(({ op, text }) => [op, text]));
}
