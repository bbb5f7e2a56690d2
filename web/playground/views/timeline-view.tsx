import { Scroller } from "../controls/scroller.tsx";
import { useReply } from "../engine/use-reply.ts";
import type { Reply } from "../protocol/messages.ts";
import { Bindings } from "./bindings.tsx";
import { type Blame, CulpritBar } from "./culprit-bar.tsx";
import { Message } from "./message.tsx";
import { PassBar } from "./pass-bar.tsx";
import { StepBar } from "./step-bar.tsx";
import { StepDiff, StepHeading, useMatchMarks } from "./step-diff.tsx";
import type { SteppingProps } from "./view.ts";

type Action = NonNullable<Reply<"step">["action"]>;

function describeCall({ name, arguments: given, results, succeeded }: Action["calls"][number]) {
  const returned = results.length > 0 ? results.join(", ") : String(succeeded);
  return `${name}(${given.join(", ")}) → ${returned}`;
}

function StepDetails({ action: { bindings, calls, alsoMatched, benefit } }: { action: Action }) {
  if (bindings.length + calls.length + alsoMatched.length === 0) return null;
  return (
    <Scroller label="Details of the step" class="drawer step-details">
      {calls.length > 0 && <h2>Callbacks</h2>}
      {calls.map((call, index) => (
        <pre key={index}>{describeCall(call)}</pre>
      ))}
      {alsoMatched.length > 0 && <h2>With benefit {benefit}, it won over</h2>}
      {alsoMatched.map(({ name, benefit }, index) => (
        <p key={index}>
          <code>{name}</code> <span class="note">with benefit {benefit}</span>
        </p>
      ))}
      {bindings.length > 0 && <h2>Bindings</h2>}
      <Bindings bindings={bindings} />
    </Scroller>
  );
}

export function TimelineView(props: SteppingProps & { blames: Blame[] }) {
  const { engine, job, step, stepCount } = props;
  const { reply, failure } = useReply(engine, "step", { job, step });
  useMatchMarks(props, reply);
  return (
    <div class="view" aria-busy={!failure && reply?.step !== step}>
      <StepBar {...props} />
      <CulpritBar blames={props.blames} step={step} onStep={props.onStep} />
      {reply && !failure ? (
        <>
          <PassBar detail={reply} onStep={props.onStep} />
          <StepHeading detail={reply} stepCount={stepCount} />
          <StepDiff detail={reply} />
          {reply.action && <StepDetails action={reply.action} />}
        </>
      ) : (
        <Message>{failure}</Message>
      )}
    </div>
  );
}
