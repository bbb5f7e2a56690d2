import { useEffect, useState } from "preact/hooks";
import { Icon, type IconName } from "../controls/icon.tsx";
import type { Outcome } from "../engine/live-run.ts";
import type { LiveWork } from "../session/live-work.ts";
import { counted } from "../views/wording.ts";
import { isBlank, runsOnlyPasses } from "../work/workspace.ts";
import { departuresOf } from "./departures.ts";

function summarize(outcome: Outcome): [IconName, string] {
  const { status, stepCount = 0, check, execution, wrongArgument, job } = outcome;
  if (wrongArgument) return ["error", "Wrong argument"];
  if (execution && status === "error") return ["error", "The program failed"];
  if (execution && status === "ok") return ["check", "Done running"];
  if (job.exec && status === "not-converged") return ["warning", "Not at rest"];
  if (check?.verdict === "differs") return ["error", "The rewrite is wrong"];
  const steps = counted(stepCount, "step");
  const summaries: Record<Outcome["status"], [IconName, string]> = {
    ok: ["check", stepCount > 0 ? `Done in ${steps}` : "Done; nothing to rewrite"],
    "not-converged": ["warning", `Not at rest after ${steps}`],
    error: ["error", stepCount > 0 ? `Failed after ${steps}` : "Failed"],
    crashed: ["error", "The engine crashed, which is a bug in mlir-lab"],
    timeout: ["error", "Out of time"],
    stopped: ["warning", "Stopped"],
  };
  return summaries[status];
}

/** Most runs end before anyone could read that they had begun. */
function useLasting(isTrue: boolean): boolean {
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    setLasted(false);
    const timer = setTimeout(() => setLasted(isTrue), 300);
    return () => clearTimeout(timer);
  }, [isTrue]);
  return isTrue && hasLasted;
}

function CheckSwitch({ session }: { session: LiveWork }) {
  const onChange = ({ currentTarget: { checked } }: { currentTarget: HTMLInputElement }) => {
    session.edit({ check: checked });
    if (checked) session.move({ view: "result" });
  };
  return (
    <label class="setting" title="Look for arguments on which the input and the result differ">
      <input type="checkbox" checked={session.work.value.check} onChange={onChange} />
      Is my rewrite right?
    </label>
  );
}

export function StatusBar({ session }: { session: LiveWork }) {
  const { run, engine } = session;
  const outcome = run.outcome.value;
  const isSlow = useLasting(run.isRunning.value && engine.loading.value.state === "ready");
  const activity = run.fullEngine.value.state === "loading" ? "Waiting…" : "Running…";
  const [icon, summary] = isSlow ? [undefined, activity] : outcome ? summarize(outcome) : [];
  const work = session.work.value;
  const departures = Object.values(departuresOf(work));
  // A pass has options of its own, and may fold what the driver left.
  const scope = isBlank(work.pipeline) || runsOnlyPasses(work) ? "" : ", before the passes";
  return (
    <div class="status-bar">
      <p role="status" aria-label="Status" aria-busy={session.isBusy.value}>
        {icon && <Icon name={icon} />}
        {summary}
      </p>
      {departures.length > 0 && (
        <span class="badge warn">Unlike native MLIR: {departures.join(", ") + scope}</span>
      )}
      <CheckSwitch session={session} />
      <button type="button" class="quiet" onClick={() => (isSlow ? run.stop() : session.runNow())}>
        <Icon name={isSlow ? "stop" : "play"} />
        {isSlow ? "Stop" : "Run"}
      </button>
    </div>
  );
}
