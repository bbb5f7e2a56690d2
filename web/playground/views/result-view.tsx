import { Icon } from "../controls/icon.tsx";
import { Scroller } from "../controls/scroller.tsx";
import { CodeEditor } from "../editor/code-editor.tsx";
import type { Outcome } from "../engine/live-run.ts";
import { Message } from "./message.tsx";
import { stepKinds } from "./wording.ts";

const mostListed = 30;

const verdictIcons = {
  differs: "error",
  unknown: "warning",
  agrees: "check",
  unchanged: "check",
} as const;

function Verdict({ check }: { check: NonNullable<Outcome["check"]> }) {
  const { verdict, summary, functions } = check;
  return (
    <Scroller label="Check" class={`banner verdict-${verdict}`}>
      <Icon name={verdictIcons[verdict]} />
      <div>
        <p>{summary}</p>
        {functions.length > 1 &&
          functions.slice(0, mostListed).map(({ name, message }, index) => (
            <p key={index} class="note">
              <code>@{name}</code>: {message}
            </p>
          ))}
      </div>
    </Scroller>
  );
}

interface ResultViewProps {
  outcome: Outcome;
  /** With it, the steps are summed up below the IR. */
  onShowStep?: (step: number) => void;
}

export function ResultView({ outcome, onShowStep }: ResultViewProps) {
  const { status, output, stepGroups, check, converged = true } = outcome;
  // A counterexample is an error, but one that is found after the run.
  const hasFinished = check?.verdict === "differs" ? converged : status === "ok";
  if (output === "") return <Message>There is no result. See the problem below.</Message>;
  return (
    <div class="view">
      {!hasFinished && <p class="banner">The run did not finish. This is the last valid IR.</p>}
      {check && <Verdict check={check} />}
      <CodeEditor label="Output" language="mlir" value={output} />
      {onShowStep && stepGroups.length > 0 && (
        <Scroller label="What happened" class="drawer">
          <h2>What happened</h2>
          <ul class="row">
            {stepGroups.slice(0, mostListed).map(({ kind, name, rolledBack, count, first }) => (
              <li key={first}>
                <button
                  type="button"
                  class="chip"
                  title="Show it in the timeline"
                  onClick={() => onShowStep(first)}
                >
                  <span class={`badge kind-${kind}`}>{stepKinds[kind].label}</span>
                  <code>{name}</code>
                  {rolledBack && <span class="badge bad">rolled back</span>}
                  {count > 1 && <span class="note">×{count.toLocaleString("en")}</span>}
                </button>
              </li>
            ))}
            {stepGroups.length > mostListed && <li>and {stepGroups.length - mostListed} more</li>}
          </ul>
        </Scroller>
      )}
    </div>
  );
}
