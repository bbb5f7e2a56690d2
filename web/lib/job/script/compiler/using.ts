// Turns `using` and `await using` into `try` and `finally`, as Node 20 and 22 and Safari lack them.

import type { AnyNode, VariableDeclaration } from "acorn";
import type { Editor } from "./editor.ts";

const isUsing = (node: AnyNode | null | undefined): node is VariableDeclaration =>
  node?.type === "VariableDeclaration" && node.kind.endsWith("using");

const resourcesOf = ({ runtime }: Editor) => `${runtime}Resources`;

/** The code to put before and after `statements`, if any of them is a `using` declaration. */
export function disposalAround(
  editor: Editor,
  statements: readonly AnyNode[],
): [before: string, after: string] | undefined {
  const kinds = statements.filter(isUsing).map(({ kind }) => kind);
  if (kinds.length === 0) return undefined;
  const { runtime } = editor;
  const resources = resourcesOf(editor);
  const dispose = kinds.includes("await using")
    ? `await ${resources}.disposeAsync()`
    : `${resources}.dispose()`;
  return [
    `const ${resources} = ${runtime}.resources(); try {`,
    `} catch (error) { ${resources}.fail(error); } finally { ${dispose}; }`,
  ];
}

function lowerDeclaration(
  editor: Editor,
  { start, kind, declarations }: VariableDeclaration,
): void {
  editor.replace(start, declarations[0]?.start ?? start, "const ");
  for (const { init } of declarations) {
    if (init) editor.wrap(init, `${resourcesOf(editor)}.use(`, `, ${kind === "await using"})`);
  }
}

/** A loop's labels must stay right before it. */
function unlabelled(node: AnyNode): AnyNode {
  return node.type === "LabeledStatement" ? unlabelled(node.body) : node;
}

export function lowerUsing(editor: Editor, node: AnyNode, parent: AnyNode | undefined): void {
  if (isUsing(node)) lowerDeclaration(editor, node);

  if (node.type === "BlockStatement" || node.type === "StaticBlock") {
    const disposal = disposalAround(editor, node.body);
    if (disposal) editor.wrapAll(node.body, ...disposal);
  }

  if (node.type === "ForOfStatement" && isUsing(node.left)) {
    const [before, after] = disposalAround(editor, [node.left]) ?? [];
    const { start, end } = node.left.declarations[0] ?? node.left;
    const name = editor.script.code.slice(start, end);
    const use = `${resourcesOf(editor)}.use(${name}, ${node.left.kind === "await using"});`;
    editor.wrap(node.body, `{${before}${use}`, `${after}}`);
  }

  const loop = unlabelled(node);
  if (loop.type === "ForStatement" && isUsing(loop.init) && parent?.type !== "LabeledStatement") {
    const [before, after] = disposalAround(editor, [loop.init]) ?? [];
    editor.wrap(node, `{${before}`, `${after}}`);
  }
}
