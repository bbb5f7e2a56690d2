import { useMemo, useState } from "preact/hooks";
import { Icon } from "../controls/icon.tsx";
import { Scroller } from "../controls/scroller.tsx";
import { CodeEditor } from "../editor/code-editor.tsx";
import type { Mark } from "../editor/marks.ts";
import { useReply } from "../engine/use-reply.ts";
import type { Reply } from "../protocol/messages.ts";
import { Bindings } from "./bindings.tsx";
import { followOp } from "./follow-op.ts";
import { Message } from "./message.tsx";
import { StepBar } from "./step-bar.tsx";
import { patternMark, type SteppingProps, useSourceMarks } from "./view.ts";

type Explanation = Reply<"explain">;
type Attempt = Explanation["attempts"][number];
type TriedOp = Explanation["ops"][number];

const gutters = ["numbers", "signs"] as const;
/** The list of ops reaches this far to each side of the one that is picked. */
const listReach = 100;

interface Picking {
  reply: Explanation;
  /** A line that the user has picked, on which no op was tried. */
  bareLine: number | undefined;
  onPick(op: TriedOp): void;
}

function OpPicker({ reply: { ops, picked }, bareLine, onPick }: Picking) {
  const at = bareLine ? ops.findLastIndex(({ span }) => span.line <= bareLine) : picked;
  const first = Math.max(at - listReach, 0);
  const options = ops.slice(first, at + listReach).map((op, offset) => {
    const { line, column } = op.span;
    const index = first + offset;
    const [follows, precedes] = [index - 1, index + 1].map((i) => ops[i]?.span.line === line);
    const place = follows || precedes ? `Line ${line}, column ${column}` : `Line ${line}`;
    return { op, place, value: follows ? `${line}.${index}` : String(line) };
  });
  const choose = (chosen: string) => {
    const option = options.find(({ value }) => value === chosen);
    if (option) onPick(option.op);
  };
  return (
    <div class="toolbar">
      <select
        aria-label="Op"
        value={bareLine ?? options[picked - first]?.value}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {bareLine && <option value={bareLine}>Line {bareLine}</option>}
        {options.map(({ op, place, value }) => (
          <option key={value} value={value}>
            {place}: {op.key.name} {op.applies ? "✓" : "✗"}
          </option>
        ))}
      </select>
      <span class="note">Pick an op here, or in the text.</span>
    </div>
  );
}

const applies = ({ matched, declined }: Attempt) => matched && !declined;

const keyOf = ({ pass, pattern }: Attempt) => `${pass} ${pattern}`;

function AttemptEntry(props: { attempt: Attempt; isShown: boolean; onShow(): void }) {
  const { pattern, pass, benefit, matched, declined, reason, bindings } = props.attempt;
  const isApplied = applies(props.attempt);
  return (
    <li>
      <button type="button" class="attempt" aria-pressed={props.isShown} onClick={props.onShow}>
        <Icon name={isApplied ? "check" : "close"} />
        <span>
          <strong>{pattern}</strong>{" "}
          {declined ? "declines" : matched ? "matches" : "does not match"}{" "}
          <span class="note">
            {pass && `in pass ${pass}, `}benefit {benefit}
          </span>
          {!isApplied && <span class="reason">{reason}</span>}
        </span>
      </button>
      {props.isShown && matched && <Bindings bindings={bindings} />}
    </li>
  );
}

/** A line has room for one sign, which shows a failure of any op on it. */
function signsOf(ops: TriedOp[]): Mark[] {
  const failed = new Set(ops.filter((op) => !op.applies).map(({ span }) => span.line));
  const lines = new Set(ops.map(({ span }) => span.line));
  return Array.from(lines, (line) => ({ kind: failed.has(line) ? "failure" : "success", line }));
}

function Explained(
  props: SteppingProps & Picking & { onCursor(line: number, column: number): void },
) {
  const { job, reply, bareLine, onMarks } = props;
  const { ops } = reply;
  const attempts = bareLine ? [] : reply.attempts;
  const line = bareLine ?? ops[reply.picked]?.span.line ?? 0;
  const [chosen, setChosen] = useState<string>();
  const shown =
    attempts.find((attempt) => keyOf(attempt) === chosen) ??
    attempts.find((attempt) => !applies(attempt)) ??
    attempts[0];

  const kind = shown && applies(shown) ? "match" : "mismatch";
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
    (): Mark[] => [{ kind: "picked", line }, ...inIR, ...signsOf(ops)],
    [reply, line, inIR],
  );

  return (
    <>
      {ops.length > 0 && <OpPicker {...props} />}
      <CodeEditor
        label="IR to explain"
        language="mlir"
        value={reply.ir}
        marks={marks}
        gutters={gutters}
        onCursorLine={props.onCursor}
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
              onShow={() => setChosen(keyOf(attempt))}
            />
          ))}
        </ul>
      </Scroller>
    </>
  );
}

export function WhyNotView(props: SteppingProps) {
  const { engine, job, step, input, onOp } = props;
  const jobInput = String(job.ir);
  const op = useMemo(() => followOp(props.op, input, jobInput), [props.op, job]);
  const { reply, failure } = useReply(engine, "explain", { job, step, op });

  const [bare, setBare] = useState<{ ir: string; line: number }>();
  const onPick = ({ key }: TriedOp) => {
    setBare(undefined);
    onOp(followOp(key, jobInput, input));
  };
  const onCursor = (line: number, column: number) => {
    const onLine = reply?.ops.filter(({ span }) => span.line === line) ?? [];
    const under = onLine.find(({ span }) => column <= span.endColumn) ?? onLine.at(-1);
    if (under) onPick(under);
    else setBare(reply && { ir: reply.ir, line });
  };

  const problem =
    failure ?? reply?.diagnostics.findLast(({ severity }) => severity === "error")?.message;
  return (
    <div class="view" aria-busy={!failure && reply?.step !== step}>
      <StepBar {...props} prefix="After step" />
      {reply && !problem ? (
        <Explained
          {...props}
          reply={reply}
          bareLine={bare?.ir === reply.ir ? bare.line : undefined}
          onPick={onPick}
          onCursor={onCursor}
        />
      ) : (
        <Message>{problem}</Message>
      )}
    </div>
  );
}
