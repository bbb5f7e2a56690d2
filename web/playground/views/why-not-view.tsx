import { useMemo, useState } from "preact/hooks";
import { Icon } from "../controls/icon.tsx";
import { Scroller } from "../controls/scroller.tsx";
import { CodeEditor } from "../editor/code-editor.tsx";
import type { Mark } from "../editor/marks.ts";
import type { Reply } from "../engine/protocol.ts";
import { useReply } from "../engine/use-reply.ts";
import { Bindings } from "./bindings.tsx";
import { Message } from "./message.tsx";
import { StepBar } from "./step-bar.tsx";
import { patternMark, type SteppingProps, useSourceMarks } from "./view.ts";

type Explanation = Reply<"explain">;
type Attempt = Explanation["attempts"][number];

const gutters = ["numbers", "signs"] as const;
/** The list of ops reaches this far to each side of the one that is picked. */
const listReach = 100;

function OpPicker({ reply, onPick }: { reply: Explanation; onPick(line: number): void }) {
  const { ops, line } = reply;
  const at = ops.findLastIndex((op) => op.line <= line);
  return (
    <div class="toolbar">
      <select
        aria-label="Op"
        value={line}
        onChange={(event) => onPick(Number(event.currentTarget.value))}
      >
        {ops[at]?.line !== line && <option value={line}>Line {line}</option>}
        {ops.slice(Math.max(at - listReach, 0), at + listReach).map((op) => (
          <option key={op.line} value={op.line}>
            Line {op.line}: {op.name} {op.matched ? "✓" : "✗"}
          </option>
        ))}
      </select>
      <span class="note">Pick an op here, or in the text.</span>
    </div>
  );
}

function AttemptEntry(props: { attempt: Attempt; isShown: boolean; onShow(): void }) {
  const { pattern, benefit, matched, reason, bindings } = props.attempt;
  return (
    <li>
      <button type="button" class="attempt" aria-pressed={props.isShown} onClick={props.onShow}>
        <Icon name={matched ? "check" : "close"} />
        <span>
          <strong>{pattern}</strong> {matched ? "matches" : "does not match"}{" "}
          <span class="note">benefit {benefit}</span>
          {!matched && <span class="reason">{reason}</span>}
        </span>
      </button>
      {props.isShown && matched && <Bindings bindings={bindings} />}
    </li>
  );
}

function Explained(props: SteppingProps & { reply: Explanation; onPick(line: number): void }) {
  const { job, reply, onMarks, onPick } = props;
  const { ops, line, attempts } = reply;
  const [chosen, setChosen] = useState<string>();
  const shown =
    attempts.find(({ pattern }) => pattern === chosen) ??
    attempts.find(({ matched }) => !matched) ??
    attempts[0];

  const kind = shown?.matched ? "match" : "mismatch";
  const inIR = useMemo((): Mark[] => (shown ? [{ kind, line, ...shown.irSpan }] : []), [shown]);
  useSourceMarks(
    onMarks,
    () => ({
      ir: reply.step === 0 ? inIR : [],
      patterns: patternMark(job, kind, shown?.patternSpan),
    }),
    [inIR],
  );
  const marks = useMemo(
    (): Mark[] => [
      { kind: "picked", line },
      ...inIR,
      ...ops.map(({ matched, line }): Mark => ({ kind: matched ? "success" : "failure", line })),
    ],
    [reply, inIR],
  );

  return (
    <>
      {ops.length > 0 && <OpPicker reply={reply} onPick={onPick} />}
      <CodeEditor
        label="IR to explain"
        language="mlir"
        value={reply.ir}
        marks={marks}
        gutters={gutters}
        onCursorLine={onPick}
      />
      <Scroller label="Patterns tried" class="drawer attempts">
        <h2>Patterns tried</h2>
        {attempts.length === 0 && (
          <p class="note">
            None: no pattern has {ops.length > 0 ? "an op on this line" : "any of these ops"} as its
            root.
          </p>
        )}
        <ul>
          {attempts.map((attempt, index) => (
            <AttemptEntry
              key={index}
              attempt={attempt}
              isShown={attempt === shown}
              onShow={() => setChosen(attempt.pattern)}
            />
          ))}
        </ul>
      </Scroller>
    </>
  );
}

export function WhyNotView(props: SteppingProps) {
  const { engine, job, step } = props;
  const [pick, setPick] = useState<{ step: number; line: number }>();
  const line = pick?.step === step ? pick.line : undefined;
  const { reply, failure } = useReply(engine, "explain", { job, step, line });
  const problem =
    failure ?? reply?.diagnostics.findLast(({ severity }) => severity === "error")?.message;
  return (
    <div class="view" aria-busy={!failure && reply?.step !== step}>
      <StepBar {...props} prefix="After step" />
      {reply && !problem ? (
        <Explained {...props} reply={reply} onPick={(line) => setPick({ step, line })} />
      ) : (
        <Message>{problem}</Message>
      )}
    </div>
  );
}
