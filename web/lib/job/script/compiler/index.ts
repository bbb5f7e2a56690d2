// Compiles an ES module to a function. So `mlir-lab` means this very copy of the library wherever
// the script is stored, no server or file is needed, and nothing stays behind in a module cache.

import type { AnyNode } from "acorn";
import type { CompiledScript, Problem } from "../compiled.ts";
import { Editor } from "./editor.ts";
import { lineVariable, markLines } from "./line-marks.ts";
import { ModuleSyntax } from "./module-syntax.ts";
import { type ParsedScript, parseScript } from "./parsing.ts";
import { isFunction, walk } from "./tree.ts";
import { disposalAround, lowerUsing } from "./using.ts";

const awaits = (node: AnyNode) =>
  node.type === "AwaitExpression" ||
  (node.type === "ForOfStatement" && node.await) ||
  (node.type === "VariableDeclaration" && node.kind === "await using");

/** What the script uses of CommonJS. An ES module's `typeof module` stays "undefined". */
function commonJSOf({ script, runtime }: Editor): { code: string; isCommonJS: boolean } {
  const globals = new Set(
    script.scopes.globalScope?.through.map(({ identifier }) => identifier.name),
  );
  const isModule = script.program.body.some(({ type }) => /^(Import|Export)/.test(type));
  if (isModule) globals.delete("module");
  const code = Object.entries({ require: "require", exports: "module.exports", module: "module" })
    .filter(([name]) => globals.has(name))
    .map(([name, path]) => `let ${name} = ${runtime}.${path};`)
    .join("");
  return { code, isCommonJS: !isModule && (globals.has("exports") || globals.has("module")) };
}

function compile(script: ParsedScript): CompiledScript {
  const editor = new Editor(script);
  const syntax = new ModuleSyntax(editor);
  let hasTopLevelAwait = false;
  walk(script.program, (node, ancestors) => {
    hasTopLevelAwait ||= awaits(node) && !ancestors.some(isFunction);
    syntax.rewrite(node, ancestors);
    lowerUsing(editor, node, ancestors.at(-1));
    markLines(editor, node, ancestors);
  });
  if (script.code.startsWith("#!")) editor.replace(0, 2, "//");

  const { runtime } = editor;
  const line = lineVariable(editor);
  const { imports, exports } = syntax.declarations();
  const commonJS = commonJSOf(editor);
  const [before = "", after = ""] = disposalAround(editor, script.program.body) ?? [];
  const head = `${hasTopLevelAwait ? "async " : ""}function* (${runtime}) { "use strict";`;
  const prologue = `${commonJS.code}${imports}${runtime}.declare(${exports}, () => ${line}); yield;`;
  return {
    code: `(${head}let ${line} = 1;${before}${prologue}${editor}\n${after}})`,
    isTypeScript: script.isTypeScript,
    isCommonJS: commonJS.isCommonJS,
    hasTopLevelAwait,
    requests: syntax.requests,
    reexports: syntax.reexports,
    starExports: syntax.starExports,
    warnings: script.warnings,
  };
}

export async function compileScript(text: string, name: string): Promise<CompiledScript | Problem> {
  const script = await parseScript(text, name);
  return "message" in script ? script : compile(script);
}
