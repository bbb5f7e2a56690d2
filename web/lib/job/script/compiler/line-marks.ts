// Makes each function keep the line that it has reached, and report it with whatever it throws. A
// stack is not enough: WebKit's have no lines for evaluated code and no frames for tail calls, V8's
// end after ten frames, and only an `Error` has one.

import type { AnyNode, CallExpression, NewExpression } from "acorn";
import type { Editor } from "./editor.ts";
import { isFunction } from "./tree.ts";

export const lineVariable = ({ runtime }: Editor): string => `${runtime}Line`;

function guardAt(editor: Editor, node: AnyNode): [before: string, after: string] {
  const line = lineVariable(editor);
  return [
    `let ${line} = ${editor.script.lineAt(node.start)}; try {`,
    `} catch (error) { throw ${editor.runtime}.thrownAt(error, ${line}); }`,
  ];
}

/** Inside `try`, a function declaration may not share its name, as it may in a function's body. */
function redeclaresFunction({ script }: Editor, owner: AnyNode): boolean {
  const variables = script.scopes.acquire(owner as never, true)?.variables ?? [];
  return variables.some(
    ({ defs }) => defs.length > 1 && defs.some(({ type }) => type === "FunctionName"),
  );
}

const isStatement = (node: AnyNode) => /(Statement|Declaration)$/.test(node.type);

function markStatement(editor: Editor, node: AnyNode, parent: AnyNode): void {
  const mark = `${lineVariable(editor)} = ${editor.script.lineAt(node.start)};`;
  if (/^(Program|BlockStatement|StaticBlock|SwitchCase)$/.test(parent.type)) {
    editor.wrap(node, `;${mark}`);
    return;
  }
  const isLoopBody = "body" in parent && parent.body === node && parent.type !== "LabeledStatement";
  if (isLoopBody || parent.type === "IfStatement") editor.wrap(node, `{${mark}`, "}");
}

/** In a statement of several lines, a call marks its own once its arguments are evaluated. */
function markCall(editor: Editor, call: CallExpression | NewExpression, statement: AnyNode): void {
  const { lineAt } = editor.script;
  const last = call.arguments.at(-1);
  if (!last || lineAt(statement.start) === lineAt(call.end)) return;
  const mark = `${lineVariable(editor)} = ${lineAt(call.callee.end)}`;
  const value = last.type === "SpreadElement" ? last.argument : last;
  editor.wrap(value, `${editor.runtime}.first(`, `, ${mark})`);
}

export function markLines(editor: Editor, node: AnyNode, ancestors: readonly AnyNode[]): void {
  const parent = ancestors.at(-1);
  if (!parent) return;
  if (node.type === "BlockStatement") {
    // `finally` keeps a line of its own, so that it leaves alone that of an error on its way out.
    const isFinalizer = parent.type === "TryStatement" && parent.finalizer === node;
    const isGuarded = isFinalizer || (isFunction(parent) && !redeclaresFunction(editor, parent));
    if (isGuarded && node.body.length > 0) editor.wrapAll(node.body, ...guardAt(editor, node));
  } else if (isStatement(node)) {
    markStatement(editor, node, parent);
  } else if (node.type === "CallExpression" || node.type === "NewExpression") {
    markCall(editor, node, ancestors.findLast(isStatement) ?? node);
  } else if (node.type === "ArrowFunctionExpression" && node.expression) {
    const [before, after] = guardAt(editor, node.body);
    editor.wrap(node.body, `{${before}return `, `${after}}`);
  }
}
