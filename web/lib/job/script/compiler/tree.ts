import type { AnyNode } from "acorn";

const isNode = (value: unknown): value is AnyNode =>
  typeof (value as { type?: unknown } | null)?.type === "string";

/** Visits each node after all that it holds. `ancestors` ends with the node's parent. */
export function walk(
  node: AnyNode,
  visit: (node: AnyNode, ancestors: readonly AnyNode[]) => void,
  ancestors: AnyNode[] = [],
): void {
  ancestors.push(node);
  // A shorthand's key and value, such as those of `{ a }`, may be one node.
  for (const child of new Set(Object.values(node).flat())) {
    if (isNode(child)) walk(child, visit, ancestors);
  }
  ancestors.pop();
  visit(node, ancestors);
}

export const isFunction = (node: AnyNode | undefined): boolean =>
  node !== undefined && "params" in node;
