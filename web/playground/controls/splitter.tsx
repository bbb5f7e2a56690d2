import type { TargetedPointerEvent } from "preact";

const [least, most] = [20, 80];

/** Sets how much of its parent's width, in percent, lies to its left. */
export function Splitter({ value, onChange }: { value: number; onChange(value: number): void }) {
  const change = (to: number) => onChange(Math.min(Math.max(to, least), most));
  const drag = ({ currentTarget, pointerId, clientX }: TargetedPointerEvent<HTMLElement>) => {
    const parent = currentTarget.parentElement?.getBoundingClientRect();
    if (parent && currentTarget.hasPointerCapture(pointerId)) {
      change(((clientX - parent.left) / parent.width) * 100);
    }
  };
  return (
    <hr
      class="splitter"
      aria-label="Width of the editors"
      aria-orientation="vertical"
      aria-valuemin={least}
      aria-valuemax={most}
      aria-valuenow={Math.round(value)}
      tabIndex={0}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={({ key }) => change(value + ({ ArrowLeft: -5, ArrowRight: 5 }[key] ?? 0))}
    />
  );
}
