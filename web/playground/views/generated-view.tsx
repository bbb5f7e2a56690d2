import type { Job } from "mlir-lab";
import { useState } from "preact/hooks";
import { Choice } from "../controls/choice.tsx";
import { CodeEditor } from "../editor/code-editor.tsx";
import type { EngineClient } from "../engine/engine-client.ts";
import { useReply } from "../engine/use-reply.ts";
import { Message } from "./message.tsx";

const explanations = {
  pdl: "The patterns, as ops of the pdl dialect.",
  "pdl-interp": "The one matcher that all patterns are merged into, and their rewriters.",
};

export function GeneratedView({ engine, job }: { engine: EngineClient; job: Job }) {
  const [to, setTo] = useState<keyof typeof explanations>("pdl");
  const { reply, failure } = useReply(engine, "emit", { job, to });
  if (job.patterns === undefined)
    return <Message>There are no patterns in PDLL, PDL or DRR.</Message>;
  const error = reply?.diagnostics.find(({ severity }) => severity === "error");
  return (
    <div class="view">
      <div class="toolbar">
        <Choice
          label="Form"
          choices={{ pdl: "PDL", "pdl-interp": "pdl_interp" }}
          value={to}
          onChange={setTo}
        />
        <span class="note">{explanations[to]}</span>
      </div>
      {reply?.output && !failure ? (
        <CodeEditor label="Generated code" language="mlir" value={reply.output} />
      ) : (
        <Message>{failure ?? error?.message}</Message>
      )}
    </div>
  );
}
