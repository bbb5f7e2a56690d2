import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../controls/icon.tsx";
import type { SteppingProps } from "./view.ts";

const usesArrows = "input, select, dialog, hr, [role=tablist], [contenteditable], .graph";

export function StepBar(props: SteppingProps & { prefix?: string }) {
  const { step, stepCount, onStep, prefix = "Step" } = props;
  const bar = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // In an embed that is its shadow root, which hears keys only while the focus is inside.
    const root = bar.current?.getRootNode() as Document;
    const onKeyDown = (event: KeyboardEvent) => {
      const to = { ArrowLeft: step - 1, ArrowRight: step + 1 }[event.key];
      const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
      if (to === undefined || !isPlain || (event.target as Element).closest(usesArrows)) return;
      event.preventDefault();
      if (to >= 0 && to <= stepCount) onStep(to);
    };
    root.addEventListener("keydown", onKeyDown);
    return () => root.removeEventListener("keydown", onKeyDown);
  }, [step, stepCount, onStep]);

  const wording = step === 0 ? "Input" : `${prefix} ${step} of ${stepCount}`;
  return (
    <div class="toolbar step-bar" ref={bar}>
      <IconButton
        icon="previous"
        label="Previous step"
        isUnavailable={step === 0}
        onClick={() => onStep(step - 1)}
      />
      <IconButton
        icon="next"
        label="Next step"
        isUnavailable={step === stepCount}
        onClick={() => onStep(step + 1)}
      />
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={wording}
        min={0}
        max={stepCount}
        value={step}
        disabled={stepCount === 0}
        style={{ "--filled": `${(100 * step) / (stepCount || 1)}%` }}
        onInput={(event) => onStep(event.currentTarget.valueAsNumber)}
      />
      <span style={{ minWidth: `${prefix.length + 3 + 2 * String(stepCount).length}ch` }}>
        {wording}
      </span>
    </div>
  );
}
