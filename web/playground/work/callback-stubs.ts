// Writes the start of a function that a pattern calls and the script does not provide.

import type { Diagnostic } from "mlir-lab";
import { insertIntoMain, lineOf } from "./script-insertion.ts";
import type { Work } from "./workspace.ts";

export interface MissingCallback {
  kind: "Constraint" | "Rewrite";
  name: string;
}

interface Signature {
  parameters: string[];
  /** The results as the pattern declares them; empty if there are none. */
  results: string;
}

export function missingCallback({ code, data }: Diagnostic): MissingCallback | undefined {
  if (code !== "unregistered-function" || data?.function === undefined) return undefined;
  return { kind: data.kind === "constraint" ? "Constraint" : "Rewrite", name: data.function };
}

function signatureInPDLL(patterns: string, { kind, name }: MissingCallback): Signature {
  const declarations = /\b(Constraint|Rewrite)\s+(\w+)\s*\(([^)]*)\)\s*(?:->([^;{]*?))?(?:;|\[\{)/g;
  const [, , , parameters = "", results = ""] =
    [...patterns.matchAll(declarations)].find((it) => it[1] === kind && it[2] === name) ?? [];
  return {
    parameters: Array.from(parameters.matchAll(/(\w+)\s*:/g), (it) => it[1] ?? ""),
    results,
  };
}

function signatureInPDL(patterns: string, { name }: MissingCallback): Signature {
  const calls =
    /(?:apply_native_\w+|(%[\w$.-]+)?\s+with)\s*"([^"]*)"(?:\(([^:)]*)[^)]*\))? *(?::([^{\n]*))?/g;
  const [, root = "", , operands = "", results = ""] =
    [...patterns.matchAll(calls)].find((it) => it[2] === name) ?? [];
  return { parameters: `${root} ${operands}`.match(/(?<=%)[\w$.-]+/g) ?? [], results };
}

const reserved =
  /^(?:rewriter|await|break|case|catch|class|const|continue|default|delete|do|else|enum|export|extends|false|finally|for|function|if|import|in|let|new|null|return|static|super|switch|this|throw|true|try|typeof|var|void|while|with|yield)$/;

function stubOf(callback: MissingCallback, { parameters, results }: Signature): string {
  const names = parameters.map((name, index) =>
    /^[A-Za-z]\w*$/.test(name) && !reserved.test(name) && parameters.indexOf(name) === index
      ? name
      : `arg${index}`,
  );
  const isRewrite = callback.kind === "Rewrite";
  const declared = results.trim().replace(/\s+/g, " ");
  const withoutResults = isRewrite
    ? "Change the IR with the rewriter, or return false to leave it alone."
    : "Return whether the pattern should match.";
  const advice = declared ? `Return ${declared}, or false to leave the op alone.` : withoutResults;
  const list = [...(isRewrite ? ["rewriter"] : []), ...names].join(", ");
  return `
  pdl.register${callback.kind}Function(${JSON.stringify(callback.name)}, (${list}) => {
    // ${advice}
    return false;
  });`;
}

/** A rule's arguments have no names: they are `$0`, `$1` and so on. */
function signatureInDRR(patterns: string, { kind, name }: MissingCallback): Signature {
  const definitions = /\bdef\s+(\w+)\s*:[^<]*<\s*(?:CPred\s*<\s*)?("[^"]*"|\[\{.*?\}\])/gs;
  const code = [...patterns.matchAll(definitions)].find((it) => it[1] === name)?.[2] ?? name;
  const highest = Math.max(0, ...Array.from(code.matchAll(/\$(\d)/g), (it) => Number(it[1])));
  return {
    parameters: Array.from({ length: highest + 1 }, (_, index) => `arg${index}`),
    results: kind === "Rewrite" ? "what the C++ would" : "",
  };
}

const signatureReaders = { pdll: signatureInPDLL, pdl: signatureInPDL, drr: signatureInDRR };

/** The script with the stub in it, and where its body is. */
export function withStub(work: Work, callback: MissingCallback) {
  const stub = stubOf(callback, signatureReaders[work.patternLanguage](work.patterns, callback));
  const script = insertIntoMain(work.script, stub, "pdl");
  return { script, line: lineOf(script, stub) + 3, column: 5 };
}
