import { type Attempt, type Job, run, type Span } from "mlir-lab";
import type { OpKey, Requests } from "../protocol/messages.ts";
import { writtenBindings } from "./bindings.ts";
import { creationOrder, traced as withTrace } from "./tracing.ts";

interface TriedOp {
  key: OpKey;
  span: Span;
  attempts: Attempt[];
}

function keyOf({ op, traced }: Attempt, created: Map<number, number>): OpKey {
  const { line = 0, column = 0 } = (traced ? traced.parsedAt : op) ?? {};
  return { name: op.name, line, column, made: created.get(traced?.id ?? 0) ?? 0 };
}

async function explainStep(job: Job, step: number) {
  const result = await run({ ...withTrace(job), explain: step === 0 || { step } });
  const created = creationOrder(result.steps ?? []);
  const ops = new Map<string, TriedOp>();
  for (const attempt of result.attempts ?? []) {
    const isMadeLater = step === 0 && attempt.traced && !attempt.traced.parsedAt;
    if (!attempt.opSpan || isMadeLater) continue;
    const key = keyOf(attempt, created);
    const id = JSON.stringify(key);
    const op = ops.get(id) ?? { key, span: attempt.opSpan, attempts: [] };
    op.attempts.push(attempt);
    ops.set(id, op);
  }
  return {
    ir: step === 0 ? String(job.ir) : result.output,
    diagnostics: result.attempts ? [] : result.diagnostics,
    ops: [...ops.values()].sort(
      (a, b) => a.span.line - b.span.line || a.span.column - b.span.column,
    ),
  };
}

const applies = ({ attempts }: TriedOp) => attempts.some((it) => it.matched && !it.declined);

function findOp(ops: TriedOp[], wanted: OpKey | undefined): TriedOp | undefined {
  const there = ops.filter(
    ({ key }) =>
      key.made === wanted?.made && key.line === wanted.line && key.column === wanted.column,
  );
  // The user may be changing the op's name.
  return there.find(({ key }) => key.name === wanted?.name) ?? there[0];
}

let latest: { key: string; explained: Awaited<ReturnType<typeof explainStep>> } | undefined;

export async function explainOp({ job, step, op }: Requests["explain"]) {
  const key = JSON.stringify([job, step]);
  if (latest?.key !== key) latest = { key, explained: await explainStep(job, step) };
  const { ir, diagnostics, ops } = latest.explained;

  const picked = findOp(ops, op) ?? ops.find((tried) => !applies(tried)) ?? ops[0];
  return {
    step,
    ir,
    diagnostics,
    ops: ops.map((tried) => ({ key: tried.key, span: tried.span, applies: applies(tried) })),
    picked: picked ? ops.indexOf(picked) : 0,
    attempts: (picked?.attempts ?? []).map((attempt) => ({
      ...attempt,
      bindings: writtenBindings(attempt.bindings),
    })),
  };
}
