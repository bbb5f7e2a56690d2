import type { Reply } from "../protocol/messages.ts";
import { counted } from "./wording.ts";

type PassRun = Reply<"step">["passes"][number];

function describe({ name, subject, depth, first, last }: PassRun): string {
  const steps = first < last ? ` (${counted(last - first, "step")})` : "";
  return `${"– ".repeat(Math.min(depth, 8))}${name}${subject && ` on ${subject}`}${steps}`;
}

/** Goes from pass to pass, and between all that a pass changed and its steps. */
export function PassBar(props: { detail: Reply<"step">; onStep(step: number): void }) {
  const { step, passes, pass } = props.detail;
  if (passes.length === 0) return null;
  const isInside = pass !== undefined && step < pass.last;
  return (
    <div class="toolbar pass-bar">
      <select
        aria-label="Pass"
        value={pass?.last ?? 0}
        onChange={(event) => props.onStep(Number(event.currentTarget.value))}
      >
        {!pass && <option value={0}>Go to a pass</option>}
        {passes.map((run) => (
          <option key={run.last} value={run.last}>
            {describe(run)}
          </option>
        ))}
      </select>
      {pass && pass.first < pass.last && (
        <button type="button" onClick={() => props.onStep(isInside ? pass.last : pass.first)}>
          {isInside ? "Show the whole pass" : "Open its steps"}
        </button>
      )}
      {isInside && (
        <span class="note">
          {step - pass.first + 1} of {pass.last - pass.first} in this pass
        </span>
      )}
    </div>
  );
}
