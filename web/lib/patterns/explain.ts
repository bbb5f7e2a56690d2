import type { Place, Span } from "../diagnostics/diagnostic.ts";
import { expectOptions } from "../diagnostics/errors.ts";
import type { RawPlace, Sources } from "../diagnostics/sources.ts";
import { Module, operationOf } from "../ir/module.ts";
import type { Operation } from "../ir/operation.ts";
import { type Binding, bindingKinds } from "../trace/steps.ts";
import { FrozenRewritePatternSet } from "./pattern-set.ts";

export interface NamedPlace extends Place {
  name: string;
}

/** One pattern, tried on one op. */
export interface Attempt {
  pattern: string;
  benefit: number;
  /** The pass that has tried the pattern, and has left the op alone. */
  pass?: string;
  /** Ops stand where they were parsed, whatever their `loc(...)` says. */
  op: NamedPlace;
  opSpan: Span | null;
  /** At a step, or in a pass: the op's id in the trace, and for an op of the input, its place in that. */
  traced?: { id: number; parsedAt?: Place };
  matched: boolean;
  /** The pattern matches, but one of its rewrite functions returns false. `reason` names it. */
  declined?: true;
  /**
   * A sentence on the first check that fails, or what a pattern of a pass has said. Its wording may
   * change between releases.
   */
  reason: string;
  /** Where that check stands in the pattern, and what it looked at in the IR. */
  patternSpan: Span | null;
  irSpan: Span | null;
  /** If a PDL pattern matched, what its handles stand for. */
  bindings: Binding<NamedPlace>[];
}

export interface ExplainOptions {
  /**
   * Call values by their names in the text that was parsed, rather than as `toString` prints them.
   * That is only right for IR that has not been changed since.
   */
  sourceNames?: boolean;
}

interface RawOperation {
  name: string;
  at: RawPlace;
  until: RawPlace;
}

interface RawAttempt
  extends Pick<Attempt, "pattern" | "benefit" | "matched" | "declined" | "reason"> {
  op: RawOperation;
  patternAt: RawPlace;
  culprit: RawOperation;
  id?: number;
  parsedAt?: RawPlace;
  bindings: { kind: number; text: string; handleAt: RawPlace; op?: RawOperation }[];
}

/** Values stand in a binding's text as described in wasm/core/patterns/explain.c. */
function nameValues(text: string, sources: Sources | undefined): string {
  const named = text.split("\u0001").map((part, index) => {
    if (index % 2 === 0) return part;
    const [at, resultNumber, printed]: [RawPlace, number, string] = JSON.parse(part);
    return sources?.nameAt(at, resultNumber) ?? printed;
  });
  return named.join("");
}

/**
 * Says why each pattern does or does not match an op. For a module, each pattern is tried on the
 * ops that bear its root's name. Nothing is changed: a JavaScript pattern, or a rewrite that calls
 * a function, is run and then undone.
 */
export function explain(
  target: Module | Operation,
  patterns: FrozenRewritePatternSet,
  options: ExplainOptions = {},
): Attempt[] {
  const op = operationOf(target);
  const set = FrozenRewritePatternSet.addressOf(patterns, op.context);
  expectOptions(options, ["sourceNames"], "explain");
  const { sources } = op.context.engine;
  const readOperation = ({ name, at }: RawOperation) => ({ name, ...sources.place(at) });

  const attempts = op.core.labExplain(op, set, target instanceof Module) as RawAttempt[];
  return attempts.map(({ op: tried, patternAt, culprit, id, parsedAt, bindings, ...attempt }) => ({
    ...attempt,
    op: readOperation(tried),
    opSpan: sources.span(tried.at, tried.until),
    ...(id && { traced: { id, ...(parsedAt && { parsedAt: sources.place(parsedAt) }) } }),
    patternSpan: sources.span(patternAt),
    irSpan: sources.span(culprit.at, culprit.until),
    bindings: bindings.map(({ kind, text, handleAt, op }) => {
      const { name, span } = sources.handle(handleAt);
      return {
        ...(name && { name }),
        kind: bindingKinds[kind] as Binding["kind"],
        text: nameValues(text, options.sourceNames ? sources : undefined),
        span,
        ...(op && { op: readOperation(op) }),
      };
    }),
  }));
}
