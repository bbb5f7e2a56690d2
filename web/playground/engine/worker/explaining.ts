import { type JobResult, run } from "mlir-lab";
import type { Reply, Requests } from "../protocol.ts";

import { writtenBindings } from "./bindings.ts";

let latest: { key: string; result: JobResult } | undefined;

export async function explainOp({ job, step, line }: Requests["explain"]) {
  const key = JSON.stringify([job, step]);
  if (latest?.key !== key) {
    latest = { key, result: await run({ ...job, explain: step === 0 || { step } }) };
  }
  const { attempts, output, diagnostics } = latest.result;

  const byLine = new Map<number, Reply<"explain">["ops"][number]>();
  for (const { op, matched } of attempts ?? []) {
    const { name, line } = op;
    byLine.set(line, { name, line, matched: matched || !!byLine.get(line)?.matched });
  }
  const ops = [...byLine.values()].sort((a, b) => a.line - b.line);
  const picked = line ?? (ops.find(({ matched }) => !matched) ?? ops[0])?.line ?? 0;
  return {
    step,
    ir: step === 0 ? String(job.ir) : output,
    diagnostics: attempts ? [] : diagnostics,
    ops,
    line: picked,
    attempts: (attempts ?? [])
      .filter(({ op }) => op.line === picked)
      .map((attempt) => ({ ...attempt, bindings: writtenBindings(attempt.bindings) })),
  };
}
