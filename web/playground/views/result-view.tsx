import { Scroller } from "../controls/scroller.tsx";
import { CodeEditor } from "../editor/code-editor.tsx";
import type { Outcome } from "../engine/live-run.ts";
import { Message } from "./message.tsx";
import { Verdict, type VerdictActions } from "./verdict.tsx";
import { stepKinds } from "./wording.ts";

const mostListed = 30;

export function ResultView({ outcome, ...actions }: { outcome: Outcome } & VerdictActions) {
  const { status, output, stepGroups, check, converged = true } = outcome;
  // A counterexample is an error, but one that is found after the run.
  const hasFinished = check?.verdict === "differs" ? converged : status === "ok";
  if (output === "") return <Message>There is no result. See the problem below.</Message>;
  return (
    <div class="view">
      {!hasFinished && <p class="banner">The run did not finish. This is the last valid IR.</p>}
      {check && <Verdict check={check} {...actions} />}
      <CodeEditor label="Output" language="mlir" value={output} />
      {stepGroups.length > 0 && (
        <Scroller label="What happened" class="drawer">
          <h2>What happened</h2>
          <ul class="row">
            {stepGroups.slice(0, mostListed).map(({ kind, name, rolledBack, count, first }) => (
              <li key={first}>
                <button
                  type="button"
                  class="chip"
                  title="Show it in the timeline"
                  onClick={() => actions.onShowStep(first)}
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
