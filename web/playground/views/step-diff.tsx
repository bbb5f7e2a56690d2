import { useMemo } from "preact/hooks";
import { CodeEditor } from "../editor/code-editor.tsx";
import type { Mark } from "../editor/marks.ts";
import type { Reply } from "../protocol/messages.ts";
import { type DiffLine, diffLines } from "./line-diff.ts";
import { patternMark, type SteppingProps, useSourceMarks } from "./view.ts";
import { stepKinds } from "./wording.ts";

/** A line of the IR before the step, after it, or both. */
export type LinePair = Partial<Pick<DiffLine, "before" | "after">>;

interface StepDiffProps {
  detail: Reply<"step">;
  picked?: LinePair | undefined;
  onPick?: (line: LinePair) => void;
}

const gutters = ["signs"] as const;

export function StepDiff({ detail, picked, onPick }: StepDiffProps) {
  const lines = useMemo(() => diffLines(detail.before, detail.after), [detail]);
  const text = useMemo(() => lines.map(({ text }) => text).join("\n"), [lines]);
  const marks = useMemo(() => {
    const matched = new Set(detail.matchedLines);
    const [first, changes, matches]: [Mark[], Mark[], Mark[]] = [[], [], []];
    lines.forEach(({ change, before, after }, index) => {
      const line = index + 1;
      if ((before && before === picked?.before) || (after && after === picked?.after)) {
        first.push({ kind: "picked", line });
      }
      if (change) changes.push({ kind: change, line });
      if (before && matched.has(before)) matches.push({ kind: "match", line });
    });
    return [...first, ...changes, ...matches];
  }, [lines, picked]);
  return (
    <CodeEditor
      label="Changes"
      language="mlir"
      value={text}
      marks={marks}
      gutters={gutters}
      onCursorLine={(line) => onPick?.(lines[line - 1] ?? {})}
    />
  );
}

export function StepHeading({ detail, stepCount }: { detail: Reply<"step">; stepCount: number }) {
  const { action } = detail;
  const beginning =
    stepCount > 0
      ? "The IR before the first step. Values keep these names throughout."
      : "Nothing was rewritten. “Why not?” shows what each pattern missed.";
  return (
    <p class="step-heading" aria-live="polite">
      {action && <span class={`badge kind-${action.kind}`}>{stepKinds[action.kind].label}</span>}{" "}
      {action && <strong>{action.name}</strong>}{" "}
      {action?.rolledBack && <span class="badge bad">rolled back</span>}{" "}
      <span class="note">
        {action?.kind === "pattern" && `rewrote ${action.rootName}.`}
        {action ? stepKinds[action.kind].explanation : beginning}
      </span>
    </p>
  );
}

/** Lights up, in the editors, the ops that a step matched and the parts of the pattern that did. */
export function useMatchMarks(
  { job, onMarks }: SteppingProps,
  detail: Reply<"step"> | undefined,
): void {
  useSourceMarks(onMarks, () => {
    const ops = detail?.action?.bindings.filter(({ kind }) => kind === "operation") ?? [];
    return {
      ir: (detail?.inInput ?? []).map(({ endColumn, ...start }) => ({
        kind: "match",
        ...start,
        ...(endColumn && { endColumn }),
      })),
      patterns: [
        ...patternMark(job, "picked", detail?.action?.patternSpan),
        ...ops.flatMap(({ span }) => patternMark(job, "match", span)),
      ],
    };
  }, [detail]);
}
