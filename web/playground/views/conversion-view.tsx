import type { Job } from "mlir-lab";
import { Icon } from "../controls/icon.tsx";
import { Scroller } from "../controls/scroller.tsx";
import type { EngineClient } from "../engine/engine-client.ts";
import { useReply } from "../engine/use-reply.ts";
import { type Conversion, legalities } from "../protocol/conversion.ts";
import { LegalityBadge, Omitted } from "./conversion-parts.tsx";
import { LegalizationTree } from "./legalization-tree.tsx";
import { Message } from "./message.tsx";
import { type FindPlace, PlaceLink } from "./place-link.tsx";
import { type SourceMarks, useSourceMarks } from "./view.ts";

interface ReportProps {
  conversion: Conversion;
  findPlace: FindPlace;
}

type Party = Conversion["casts"][number]["producer"];

function CastSide(props: { op: Party; verb: string; types: string[]; findPlace: FindPlace }) {
  const { op, verb, types, findPlace } = props;
  return (
    <p>
      {op ? <code>{op.name}</code> : "No op"} {verb}{" "}
      {types.length > 0 ? <code class="type">{types.join(", ")}</code> : "no value"}{" "}
      <PlaceLink place={op?.span} findPlace={findPlace} />
    </p>
  );
}

function Casts({ conversion: { casts, omittedCasts, hasFailed }, findPlace }: ReportProps) {
  const title = hasFailed ? "The cast that is missing" : "Casts left over";
  return (
    <>
      <h2>{title}</h2>
      <ul class="casts" aria-label={title}>
        {casts.map(({ from, to, producer, consumer }, index) => (
          <li key={index}>
            <CastSide op={producer} verb="gives" types={from} findPlace={findPlace} />
            <CastSide op={consumer} verb="needs" types={to} findPlace={findPlace} />
          </li>
        ))}
        <Omitted count={omittedCasts} />
      </ul>
    </>
  );
}

function Operations({ conversion: { groups, omittedGroups }, findPlace }: ReportProps) {
  return (
    <ul class="verdicts" aria-label="Ops of the input">
      {groups.map(({ name, legality, reason, count, spans }, index) => (
        <li key={index}>
          <LegalityBadge legality={legality} />
          <div>
            <div class="row">
              <code>{name}</code>
              {spans.map((span, index) => (
                <PlaceLink key={index} place={span} findPlace={findPlace} />
              ))}
              {count > spans.length && (
                <span class="note">and {(count - spans.length).toLocaleString("en")} more</span>
              )}
            </div>
            <span class="reason note">{reason}.</span>
          </div>
        </li>
      ))}
      <Omitted count={omittedGroups} />
    </ul>
  );
}

const modeTitles = { partial: "Partial", full: "Full", analysis: "Analysis" };

interface ConversionViewProps {
  engine: EngineClient;
  job: Job;
  findPlace: FindPlace;
  onMarks(marks: SourceMarks): void;
}

function Report(props: ReportProps & Pick<ConversionViewProps, "onMarks">) {
  const { conversion, onMarks } = props;
  const { mode, pass, hasFailed, totals, lines, branches, casts } = conversion;
  useSourceMarks(
    onMarks,
    () => ({ ir: lines.map(({ line, legality }) => ({ kind: legality, line })) }),
    [conversion],
  );
  return (
    <>
      <div class="toolbar conversion-summary">
        <p>
          <Icon name={hasFailed ? "error" : "check"} />
          {modeTitles[mode]} conversion {pass && `in pass ${pass} `}
          {hasFailed ? "failed; the IR is as it was" : "succeeded"}
        </p>
        <div class="row">
          <span class="note">Input:</span>
          {legalities.map((legality) => (
            <LegalityBadge key={legality} legality={legality} count={totals[legality]} />
          ))}
        </div>
      </div>
      <Scroller label="Conversion report" class="conversion">
        {casts.length > 0 && <Casts {...props} />}
        <h2>What was tried</h2>
        {branches.length > 0 ? (
          <LegalizationTree {...props} />
        ) : (
          <p class="note">No op needed a pattern.</p>
        )}
        <h2>Ops of the input</h2>
        <Operations {...props} />
      </Scroller>
    </>
  );
}

export function ConversionView({ engine, job, ...props }: ConversionViewProps) {
  const { reply, failure } = useReply(engine, "conversion", { job });
  return (
    <div class="view" aria-busy={!failure && !reply}>
      {reply && !failure ? <Report conversion={reply} {...props} /> : <Message>{failure}</Message>}
    </div>
  );
}
