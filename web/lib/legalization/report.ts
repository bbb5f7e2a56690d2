// What a conversion did, as plain data: it can be stored as JSON, and outlives its context.

import type { Span } from "../diagnostics/diagnostic.ts";
import type { RawPlace, Sources } from "../diagnostics/sources.ts";

// In the order of `MlirConversionMode`.
export const conversionModes = ["partial", "full", "analysis"] as const;
export type ConversionMode = (typeof conversionModes)[number];

export type Legality = "legal" | "illegal" | "unknown";

export interface ReportedOperation {
  name: string;
  /**
   * Where it is written. A new op stands at the op that it comes from, and a module that the text
   * only implies has an empty span.
   */
  span: Span | null;
}

export interface JudgedOperation extends ReportedOperation {
  legality: Legality;
  /** The rule behind that, as in "its dialect 'toy' is marked illegal". */
  reason: string;
}

/** One op that the driver tried to make legal. */
export interface Legalization extends JudgedOperation {
  /** A "foreseen" op is one that a ruled-out pattern would create; it stands in that pattern. */
  role: "input" | "created" | "modified" | "foreseen";
  outcome: "legal" | "converted" | "failed";
  attempts: LegalizationAttempt[];
}

/** One pattern, or the op's folder. */
export interface LegalizationAttempt {
  kind: "pattern" | "fold";
  name: string;
  /** Only PDL, PDLL and DRR patterns have one. */
  span: Span | null;
  /** docs/conversion.md explains each. */
  outcome:
    | "applied"
    | "rolled-back"
    | "ruled-out"
    | "mismatch"
    | "declined"
    | "unconvertible"
    | "repeated"
    | "error";
  /** The check that failed or the reason given, and where that stands in the pattern; or empty. */
  reason: string;
  reasonSpan: Span | null;
  /** The ops that it created or changed, up to the first that could not be legalized. */
  legalizations: Legalization[];
}

/** An `unrealized_conversion_cast` in the result, or the one for want of which a conversion failed. */
export interface LeftoverCast {
  from: string[];
  to: string[];
  /** The op that defines the value, or whose block has it as an argument; and one that uses it. */
  producer: ReportedOperation | null;
  consumer: ReportedOperation | null;
}

export interface ConversionReport {
  mode: ConversionMode;
  /** The pass of upstream's that ran the conversion; absent for one of your own. */
  pass?: string;
  /** A job can also fail after its conversion has succeeded. */
  failed: boolean;
  /** In a full report each op of the input that needed work; otherwise the one that failed, if any. */
  tree: Legalization[];
  /** In a full report, and after a failure: each op of the input, in the order of the text. */
  operations: JudgedOperation[];
  casts: LeftoverCast[];
}

/** @internal The core gives places in place of spans, and a tree as a list in pre-order. */
export type Raw<T> = Omit<T, "span"> & { at: RawPlace; until: RawPlace };

type RawNode = { depth: number } & (
  | Raw<Omit<Legalization, "attempts">>
  | (Raw<Omit<LegalizationAttempt, "legalizations" | "reasonSpan">> & { reasonAt: RawPlace })
);

type RawParty = Raw<ReportedOperation> | null;

/** @internal */
export interface RawReport {
  tree: RawNode[];
  casts: { from: string[]; to: string[]; producer: RawParty; consumer: RawParty }[];
}

/** @internal */
export function withSpan<T extends { name: string; at: RawPlace; until: RawPlace }>(
  sources: Sources,
  { at, until, ...rest }: T,
) {
  const isImplied = rest.name === "builtin.module" && sources.impliesModuleAt(at);
  return { ...rest, span: sources.span(at, isImplied ? at : until) };
}

/** @internal */
export function readReport(
  sources: Sources,
  raw: RawReport,
): Pick<ConversionReport, "tree" | "casts"> {
  const tree: Legalization[] = [];
  const siblings: (Legalization | LegalizationAttempt)[][] = [tree];
  for (const { depth, ...node } of raw.tree) {
    if ("kind" in node) {
      const { reasonAt, ...attempt } = withSpan(sources, node);
      const legalizations: Legalization[] = [];
      siblings[depth]?.push({ ...attempt, reasonSpan: sources.span(reasonAt), legalizations });
      siblings[depth + 1] = legalizations;
    } else {
      const attempts: LegalizationAttempt[] = [];
      siblings[depth]?.push({ ...withSpan(sources, node), attempts });
      siblings[depth + 1] = attempts;
    }
  }
  const casts = raw.casts.map(({ producer, consumer, ...types }) => ({
    ...types,
    producer: producer && withSpan(sources, producer),
    consumer: consumer && withSpan(sources, consumer),
  }));
  return { tree, casts };
}
