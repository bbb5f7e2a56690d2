import { Icon } from "../controls/icon.tsx";
import { Scroller } from "../controls/scroller.tsx";
import type { Outcome } from "../engine/live-run.ts";
import type { Execution, Outline } from "../protocol/program.ts";
import { chosenFunction } from "../work/calls.ts";
import { isBlank, type Work } from "../work/workspace.ts";
import { ArgumentFields, CallBar } from "./call-form.tsx";
import { LongText } from "./long-text.tsx";
import { Message } from "./message.tsx";
import { counted, shortened } from "./wording.ts";

const mostValues = 200;

function Printed({ title, text, fileName }: { title: string; text: string; fileName: string }) {
  if (text === "") return null;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <div class="printed">
        <LongText text={text} fileName={fileName} />
      </div>
    </section>
  );
}

function Values({ title, values }: { title: string; values: { name: string; value: string }[] }) {
  if (values.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <dl class="values">
        {values.slice(0, mostValues).map(({ name, value }, index) => (
          <div key={index}>
            <dt class="code note">{shortened(name)}</dt>
            <dd>
              <LongText text={value} fileName="value.txt" />
            </dd>
          </div>
        ))}
      </dl>
      {values.length > mostValues && <p class="note">and {values.length - mostValues} more</p>}
    </section>
  );
}

function describeEnd({ entry, finished, exitCode, steps }: Execution): string {
  const exit = exitCode === undefined ? "returned" : `exited with the code ${exitCode}`;
  const end = `@${shortened(entry)} ${finished ? exit : "failed"} after ${counted(steps, "step")}.`;
  return finished ? end : `${end} See the problem below.`;
}

function ExecutionReport({ execution }: { execution: Execution }) {
  const { finished, exitCode, results, resultTypes, memory } = execution;
  return (
    <div class="execution">
      <p class="row">
        <Icon name={finished ? (exitCode ? "warning" : "check") : "error"} />
        <span class="grow">{describeEnd(execution)}</span>
      </p>
      <Values
        title="Returned"
        values={results.map((value, index) => ({ name: resultTypes[index] ?? "", value }))}
      />
      <Values
        title="Left in memory"
        values={memory.map(({ name, value }) => ({ name: `%${name}`, value }))}
      />
      <Printed title="Printed" text={execution.printed} fileName="printed.txt" />
      <Printed title="Printed to stderr" text={execution.printedToStderr} fileName="stderr.txt" />
    </div>
  );
}

function Report({ outcome }: { outcome: Outcome | undefined }) {
  if (!outcome) return <Message>Running…</Message>;
  const { status, execution, wrongArgument } = outcome;
  if (wrongArgument) return <Message>Nothing ran: an argument is missing or wrong.</Message>;
  if (execution && (execution.finished || execution.steps > 0)) {
    return <ExecutionReport execution={execution} />;
  }
  if (status === "stopped" || status === "timeout") {
    return (
      <Message>
        The run was stopped, and what it had printed is lost. Edit anything, or press Run, to start
        another.
      </Message>
    );
  }
  return <Message>Nothing ran. See the problem below.</Message>;
}

interface RunViewProps {
  work: Work;
  onChange(exec: Work["exec"]): void;
  outline: Outline;
  /** Undefined while the first run lasts. */
  outcome: Outcome | undefined;
}

export function RunView({ work, onChange, outline, outcome }: RunViewProps) {
  const { exec, patterns, script, pipeline } = work;
  const chosen = chosenFunction(exec, outline);
  const call = chosen && { exec, onChange, chosen, functions: outline.functions ?? [] };
  const hasStages = ![patterns, script, pipeline].every(isBlank);
  return (
    <div class="view run-view">
      {call && <CallBar {...call} hasStages={hasStages} />}
      <Scroller label="Program" class="program">
        {call && <ArgumentFields {...call} wrong={outcome?.wrongArgument} />}
        <Report outcome={outcome} />
      </Scroller>
    </div>
  );
}
