import { useState } from "preact/hooks";
import { Icon, type IconName } from "../controls/icon.tsx";
import type { AttemptRow, Branch, Conversion, OperationRow } from "../protocol/conversion.ts";
import { LegalityBadge, Omitted } from "./conversion-parts.tsx";
import { type FindPlace, PlaceLink } from "./place-link.tsx";

/** With more ops than this, only the one that failed starts open. */
const mostOpen = 6;

const roles = { input: "", created: "creates", modified: "changes", foreseen: "would create" };

const outcomes: Record<AttemptRow["outcome"], [IconName, string]> = {
  applied: ["check", "is applied"],
  "rolled-back": ["undo", "is applied, then rolled back"],
  "ruled-out": ["close", "is not tried, as what it creates cannot become legal"],
  mismatch: ["close", "does not match"],
  declined: ["close", "declines"],
  unconvertible: ["close", "needs a type that has no conversion"],
  repeated: ["close", "is not tried, as it is already at work above"],
  error: ["error", "is stopped by an error"],
};

function Verdict({ op: { reason, outcome, attemptCount } }: { op: OperationRow }) {
  return (
    <span class="reason note">
      {reason}.{outcome === "failed" && attemptCount === 0 && " There is no pattern to try."}
    </span>
  );
}

function OperationLine({ op }: { op: OperationRow }) {
  return (
    <div>
      {roles[op.role]} <code>{op.name}</code> <LegalityBadge legality={op.legality} />
      {op.outcome !== "legal" && <Verdict op={op} />}
    </div>
  );
}

function AttemptLine({ attempt, findPlace }: { attempt: AttemptRow; findPlace: FindPlace }) {
  const { kind, name, span, outcome, reason, reasonSpan } = attempt;
  const [icon, wording] = outcomes[outcome];
  return (
    <>
      <Icon name={icon} />
      <div>
        {kind === "fold" ? "Its folder" : <strong>{name}</strong>} {wording}{" "}
        <PlaceLink place={span} findPlace={findPlace} />
        {reason && (
          <span class="reason note">
            {reason} <PlaceLink place={reasonSpan} findPlace={findPlace} />
          </span>
        )}
      </div>
    </>
  );
}

interface BranchProps {
  branch: Branch;
  startsOpen: boolean;
  findPlace: FindPlace;
}

function BranchEntry({ branch, startsOpen, findPlace }: BranchProps) {
  const { root, isFatal, rows, omittedRows } = branch;
  const [choice, setChoice] = useState<boolean>();
  const isOpen = choice ?? startsOpen;
  const fate = root.outcome !== "failed" ? root.outcome : isFatal ? "fails" : "stays";
  return (
    <li class={`branch fate-${fate}`}>
      <div class="branch-title">
        <button
          type="button"
          class="quiet"
          aria-expanded={isOpen}
          onClick={() => setChoice(!isOpen)}
        >
          <Icon name="chevron" />
          <code>{root.name}</code>
        </button>
        <LegalityBadge legality={root.legality} />
        <strong class="fate">{fate}</strong>
        <PlaceLink place={root.span} findPlace={findPlace} />
      </div>
      {isOpen && (
        <ul class="rows">
          <li>
            <Verdict op={root} />
          </li>
          {rows.map((row, index) => (
            <li key={index} style={{ "--depth": row.depth - 1 }}>
              <span class="visually-hidden">Level {row.depth}: </span>
              {row.kind === "operation" ? (
                <OperationLine op={row} />
              ) : (
                <AttemptLine attempt={row} findPlace={findPlace} />
              )}
            </li>
          ))}
          <Omitted count={omittedRows} />
        </ul>
      )}
    </li>
  );
}

export function LegalizationTree(props: { conversion: Conversion; findPlace: FindPlace }) {
  const { branches, omittedBranches } = props.conversion;
  return (
    <ul aria-label="Legalization tree">
      {branches.map((branch, index) => (
        <BranchEntry
          key={`${index} ${branch.root.name}`}
          branch={branch}
          startsOpen={branch.isFatal || branches.length <= mostOpen}
          findPlace={props.findPlace}
        />
      ))}
      <Omitted count={omittedBranches} />
    </ul>
  );
}
