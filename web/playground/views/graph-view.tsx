import { useState } from "preact/hooks";
import { useReply } from "../engine/use-reply.ts";
import { Message } from "./message.tsx";
import { StepBar } from "./step-bar.tsx";
import { type LinePair, StepDiff, StepHeading, useMatchMarks } from "./step-diff.tsx";
import { useModule } from "./use-module.ts";
import type { SteppingProps } from "./view.ts";

/** The layout library is large, so it comes only with this view. */
const loadDrawing = () => import("./use-def-graph.tsx");

export function GraphView(props: SteppingProps) {
  const { engine, job, step, stepCount } = props;
  const { UseDefGraph, ...drawing } = useModule(loadDrawing, "The graph");
  const { reply: detail } = useReply(engine, "step", { job, step });
  const { reply: graphs, failure = drawing.failure } = useReply(engine, "graph", { job, step });
  useMatchMarks(props, detail);

  const [pick, setPick] = useState<{ step: number; lines: LinePair }>();
  const picked = pick?.step === step ? pick.lines : undefined;
  const onPick = (lines: LinePair) => setPick({ step, lines });
  return (
    <div class="view graph-view" aria-busy={!failure && !(UseDefGraph && graphs?.step === step)}>
      <StepBar {...props} />
      {detail && <StepHeading detail={detail} stepCount={stepCount} />}
      {UseDefGraph && graphs && !failure ? (
        <div class="graphs">
          {graphs.before && (
            <UseDefGraph
              title="Before"
              graph={graphs.before}
              pickedLine={picked?.before}
              onPick={(before) => onPick({ before })}
            />
          )}
          <UseDefGraph
            title={graphs.before ? "After" : "Input"}
            graph={graphs.after}
            pickedLine={picked?.after}
            onPick={(after) => onPick({ after })}
          />
        </div>
      ) : (
        <Message>{failure}</Message>
      )}
      {detail && <StepDiff detail={detail} picked={picked} onPick={onPick} />}
    </div>
  );
}
