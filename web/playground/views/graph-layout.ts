// Lengths are in sixteenths of a rem, so that a drawing grows with the text.

import { Graph, layout, type Point } from "@dagrejs/dagre";
import type { Reply } from "../protocol/messages.ts";

export type UseDef = Reply<"graph">["after"];
type Node = UseDef["nodes"][number];

export interface Size {
  width: number;
  height: number;
}

/** `x` and `y` are its centre. */
export type Box = Size & Point;

const characterWidth = 7.3;
const longestLabel = 30;
const mostNodes = 80;
const mostEdges = 200;
const margin = 12;
/** A drawing shrinks to fit its pane, but only so far that a node stays 24 pixels high. */
const smallestScale = 0.8;
/** Or this far, if nothing else brings all that a step matched or made into view. */
const lastScale = 0.55;

const isCentral = ({ role }: Node) => role === "root" || role === "matched" || role === "created";
const isMarked = (node: Node) => isCentral(node) || node.role === "changed";

function boxAround(boxes: Box[]): Box | undefined {
  if (boxes.length === 0) return undefined;
  const left = Math.min(...boxes.map(({ x, width }) => x - width / 2));
  const right = Math.max(...boxes.map(({ x, width }) => x + width / 2));
  const top = Math.min(...boxes.map(({ y, height }) => y - height / 2));
  const bottom = Math.max(...boxes.map(({ y, height }) => y + height / 2));
  const [width, height] = [right - left + 2 * margin, bottom - top + 2 * margin];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width, height };
}

function arrange({ nodes, edges, omitted }: UseDef, keeps: (index: number) => boolean) {
  const graph = new Graph();
  graph.setGraph({ nodesep: 14, ranksep: 28, edgesep: 12, marginx: margin, marginy: margin });
  const shown = nodes.slice(0, mostNodes).flatMap((node, index) => {
    if (!keeps(index)) return [];
    const { label } = node;
    const text = label.length > longestLabel ? `${label.slice(0, longestLabel - 1)}…` : label;
    const box = { width: text.length * characterWidth + 18, height: 30, x: 0, y: 0 };
    graph.setNode(String(index), box);
    return { ...node, text, box };
  });
  const routes = edges
    .slice(0, mostEdges)
    .filter(({ from, to }) => graph.hasNode(String(from)) && graph.hasNode(String(to)))
    .map(({ from, to, uses }) => {
      const route = { uses, points: [] as Point[] };
      graph.setEdge(String(from), String(to), route);
      return route;
    });
  // Searching for fewer crossings also mirrors the order of operands.
  layout(graph, { disableOptimalOrderHeuristic: shown.length < 12 });
  const { width = 0, height = 0 } = shown.length > 0 ? graph.graph() : {};

  const countOps = (list: Node[]) => list.filter(({ role }) => role !== "argument").length;
  const around = (test: typeof isMarked) => boxAround(shown.filter(test).map(({ box }) => box));
  return {
    shown,
    routes,
    width,
    height,
    omitted: omitted + countOps(nodes) - countOps(shown),
    /** What must be in view. */
    focus: around(isCentral) ?? around(isMarked),
  };
}

export type Arrangement = ReturnType<typeof arrange>;

/** The whole graph; then only the marked ops and their neighbours; then only those in focus. */
export function arrangementsOf(graph: UseDef): [Arrangement, ...Arrangement[]] {
  const { nodes, edges } = graph;
  const isInFocus = nodes.some(isCentral) ? isCentral : isMarked;
  const focus = new Set(nodes.flatMap((node, index) => (isInFocus(node) ? index : [])));
  const near = new Set(
    edges.flatMap(({ from, to }) => (focus.has(from) || focus.has(to) ? [from, to] : [])),
  );
  const whole = arrange(graph, () => true);
  if (focus.size === 0) return [whole];
  return [
    whole,
    arrange(graph, (index) => focus.has(index) || near.has(index)),
    arrange(graph, (index) => focus.has(index)),
  ];
}

const scaleToFit = (size: Size, pane: Size) =>
  Math.min(pane.width / size.width, pane.height / size.height, 1);

/** Chooses the fullest arrangement whose focus fits the pane, and its scale. */
export function fitToPane(arrangements: ReturnType<typeof arrangementsOf>, pane: Size) {
  const fitting = arrangements.find(
    ({ focus }) => !focus || scaleToFit(focus, pane) >= smallestScale,
  );
  const arrangement = fitting ?? arrangements.at(-1) ?? arrangements[0];
  const scale = Math.max(scaleToFit(arrangement, pane), fitting ? smallestScale : lastScale);
  return { ...arrangement, scale };
}
