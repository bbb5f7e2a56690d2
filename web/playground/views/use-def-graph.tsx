import type { Point } from "@dagrejs/dagre";
import type { RefObject } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { arrangementsOf, type Box, fitToPane, type Size, type UseDef } from "./graph-layout.ts";
import { counted } from "./wording.ts";

/** In sixteenths of a rem, like all lengths of a drawing. */
const fontSize = 12;
const halfPaneWidth = 400;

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

const pixelsPerUnit = () =>
  Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;

/** The room that a pane has, which on a phone is what it may grow to. */
function useRoom(pane: RefObject<HTMLElement | null>): Size {
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = pane.current as HTMLElement;
    const measure = () => {
      const height = Number.parseFloat(getComputedStyle(element).maxHeight) || element.clientHeight;
      setRoom({ width: element.clientWidth / pixelsPerUnit(), height: height / pixelsPerUnit() });
    };
    measure();
    // A change of size within the observer's own turn is reported as an error.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element, { box: "border-box" });
    return () => observer.disconnect();
  }, []);
  return room;
}

/** Unlike scrollIntoView, this leaves the page where it is. */
function centre(pane: HTMLElement, { x, y }: Box, scale: number): void {
  const pixels = scale * pixelsPerUnit();
  pane.scrollTo(x * pixels - pane.clientWidth / 2, y * pixels - pane.clientHeight / 2);
}

interface UseDefGraphProps {
  title: string;
  graph: UseDef;
  pickedLine: number | undefined;
  onPick(line: number): void;
}

export function UseDefGraph({ title, graph, pickedLine, onPick }: UseDefGraphProps) {
  const pane = useRef<HTMLDivElement>(null);
  const arrangements = useMemo(() => arrangementsOf(graph), [graph]);
  const room = useRoom(pane);
  const { shown, routes, width, height, omitted, focus, scale } = fitToPane(arrangements, room);
  useLayoutEffect(() => {
    if (pane.current && focus) centre(pane.current, focus, scale);
  }, [focus, room]);

  const arrow = useId();
  const across = (length: number) => `${(100 * length) / width}cqi`;
  const [whole] = arrangements;
  const isWide = whole.width > Math.max(halfPaneWidth, 2 * whole.height);

  return (
    <figure class={isWide ? "graph graph-wide" : "graph"} aria-label={title}>
      <figcaption>
        {title} {omitted > 0 && <span class="note">without {counted(omitted, "other op")}</span>}
      </figcaption>
      <div class="graph-pane" ref={pane}>
        {shown.length === 0 && <p class="note">No op here has an operand or a result.</p>}
        <div class="drawing" style={{ width: `${Math.floor(width * scale) / 16}rem` }}>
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
      </div>
    </figure>
  );
}
