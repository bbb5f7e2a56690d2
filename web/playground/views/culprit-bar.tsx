import { Icon } from "../controls/icon.tsx";
import type { Check } from "../protocol/program.ts";
import { shortened } from "./wording.ts";

export interface Blame {
  step: number;
  /** The function that first differs after the step. */
  name: string;
}

/** The earliest first. */
export function blamesOf(check: Check | undefined): Blame[] {
  return (check?.functions ?? [])
    .flatMap(({ name, counterexample }) => {
      const step = counterexample?.culprit?.step;
      return step === undefined ? [] : { step, name };
    })
    .sort((a, b) => a.step - b.step);
}

/** Marks a step that a check blames, and leads there from any other. */
export function CulpritBar(props: { blames: Blame[]; step: number; onStep(step: number): void }) {
  const { blames, step, onStep } = props;
  const blame = blames.find((one) => one.step === step) ?? blames[0];
  if (!blame) return null;
  const isHere = blame.step === step;
  const name = <code>@{shortened(blame.name)}</code>;
  return (
    <section class={`toolbar culprit-bar ${isHere ? "verdict-differs" : ""}`} aria-label="Culprit">
      <Icon name={isHere ? "error" : "info"} />
      {isHere ? (
        <strong>This step breaks {name}.</strong>
      ) : (
        <p>
          {name} first differs after{" "}
          <button type="button" class="link" onClick={() => onStep(blame.step)}>
            step {blame.step}
          </button>
          .
        </p>
      )}
    </section>
  );
}
