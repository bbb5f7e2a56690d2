import { Graph, layout, type Point } from "@dagrejs/dagre";
import { useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Reply } from "../engine/protocol.ts";
import { counted } from "./wording.ts";

type UseDef = Reply<"graph">["after"];

/** Lengths are in sixteenths of a rem, so that the drawing grows with the text. */
const fontSize = 12;
const characterWidth = 7.3;
/** A drawing shrinks to fit its pane, but only so far that a node stays 24 pixels high. */
const smallestScale = 0.8;
const halfPaneWidth = 400;
const longestLabel = 30;
const mostNodes = 80;
const mostEdges = 200;

const tags = { root: "root", matched: "matched", created: "new", changed: "changed" };
const tagOf = (role: string) => (tags as Record<string, string | undefined>)[role];

/** A curve that starts and ends at the outer points, and is drawn towards the others. */
function curveThrough(points: Point[]): string {
  const parts = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0 || !next) return `${index === 0 ? "M" : "L"}${x},${y}`;
    return `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
  });
  return parts.join("");
}

function arrange({ nodes, edges }: UseDef) {
  const graph = new Graph();
  graph.setGraph({ nodesep: 14, ranksep: 34, edgesep: 12, marginx: 10, marginy: 12 });
  const shown = nodes.slice(0, mostNodes).map((node, index) => {
    const { label } = node;
    const text = label.length > longestLabel ? `${label.slice(0, longestLabel - 1)}…` : label;
    const box = { width: text.length * characterWidth + 18, height: 30, x: 0, y: 0 };
    graph.setNode(String(index), box);
    return { ...node, text, box };
  });
  const routes = edges
    .slice(0, mostEdges)
    .filter(({ from, to }) => from < shown.length && to < shown.length)
    .map(({ from, to, uses }) => {
      const route = { uses, points: [] as Point[] };
      graph.setEdge(String(from), String(to), route);
      return route;
    });
  // Searching for fewer crossings also mirrors the order of operands.
  layout(graph, { disableOptimalOrderHeuristic: shown.length < 12 });
  const { width = 0, height = 0 } = shown.length > 0 ? graph.graph() : {};
  return { shown, routes, width, height };
}

/** Unlike scrollIntoView, this leaves the page where it is. */
function centreOnMarks(figure: HTMLElement | null): void {
  const marked =
    figure?.querySelector(".node-root, .node-created") ?? figure?.querySelector(".node-changed");
  if (!figure || !marked) return;
  const [pane, node] = [figure.getBoundingClientRect(), marked.getBoundingClientRect()];
  figure.scrollBy(
    (node.left + node.right - pane.left - pane.right) / 2,
    (node.top + node.bottom - pane.top - pane.bottom) / 2,
  );
}

interface UseDefGraphProps {
  title: string;
  graph: UseDef;
  pickedLine: number | undefined;
  onPick(line: number): void;
}

export function UseDefGraph({ title, graph, pickedLine, onPick }: UseDefGraphProps) {
  const { shown, routes, width, height } = useMemo(() => arrange(graph), [graph]);
  const arrow = useId();
  const rem = (length: number) => `${length / 16}rem`;
  const across = (length: number) => `${(100 * length) / width}cqi`;

  const isWide = width > Math.max(halfPaneWidth, 2 * height);

  const figure = useRef<HTMLElement>(null);
  useLayoutEffect(() => centreOnMarks(figure.current), [graph]);

  return (
    <figure class={isWide ? "graph graph-wide" : "graph"} aria-label={title} ref={figure}>
      <figcaption>
        {title}{" "}
        {graph.omitted > 0 && (
          <span class="note">without {counted(graph.omitted, "other op")}</span>
        )}
      </figcaption>
      {shown.length === 0 && <p class="note">No op here has an operand or a result.</p>}
      <div class="drawing" style={{ minWidth: rem(width * smallestScale), maxWidth: rem(width) }}>
        <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
          <marker
            id={arrow}
            viewBox="0 0 8 8"
            refX="8"
            refY="4"
            markerWidth="5"
            markerHeight="5"
            orient="auto"
          >
            <path d="M0 0 8 4 0 8z" />
          </marker>
          {routes.map(({ points, uses }, index) => (
            <g key={index}>
              <path class="edge" d={curveThrough(points)} marker-end={`url(#${arrow})`} />
              {uses > 1 && (
                <text x={points[1]?.x} y={points[1]?.y} dx="5" dy="6">
                  ×{uses}
                </text>
              )}
            </g>
          ))}
        </svg>
        {shown.map(({ label, text, line, role, box }, index) => (
          <button
            key={index}
            type="button"
            class={`node node-${role}`}
            title={label}
            aria-pressed={line === pickedLine}
            style={{
              left: across(box.x - box.width / 2),
              top: across(box.y - box.height / 2),
              width: across(box.width),
              height: across(box.height),
              fontSize: across(fontSize),
            }}
            onClick={() => onPick(line)}
          >
            {text}
            {tagOf(role) && <small>{tagOf(role)}</small>}
          </button>
        ))}
      </div>
    </figure>
  );
}
