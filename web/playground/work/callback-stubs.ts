// Writes the start of a function that a pattern calls and the script does not provide.

import type { Diagnostic } from "mlir-lab";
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

const opening = /^export default\b[^(\n]*\(\s*(?:\{([^}]*)\}[^)]*)?\)\s*(?:=>\s*)?\{/m;

function insertStub(script: string, stub: string): string {
  const found = opening.exec(script);
  if (found) {
    const [head, names] = found;
    const needed = names?.trim()
      ? head.replace("{", "{ pdl,")
      : head.replace(/\(.*\)/s, "({ pdl })");
    return script.replace(opening, () => (/\bpdl\b/.test(names ?? "") ? head : needed) + stub);
  }
  if (!/^export default\b/m.test(script)) {
    return `${script.trimEnd()}\n\nexport default function ({ pdl }) {${stub}\n}\n`.trimStart();
  }
  const renamed = script.replace(/^export default\b/m, "const setUpTheRest =").trimEnd();
  return `${renamed}\n\nexport default function ({ pdl, ...rest }) {${stub}
  return setUpTheRest({ pdl, ...rest });\n}\n`;
}

/** The script with the stub in it, and where its body is. */
export function withStub(work: Work, callback: MissingCallback) {
  const readSignature = work.patternLanguage === "pdll" ? signatureInPDLL : signatureInPDL;
  const stub = stubOf(callback, readSignature(work.patterns, callback));
  const script = insertStub(work.script, stub);
  const line = script.slice(0, script.indexOf(stub)).split("\n").length + 3;
  return { script, line, column: 5 };
}
