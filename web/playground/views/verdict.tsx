import type { ComponentChildren } from "preact";
import { Icon } from "../controls/icon.tsx";
import { Scroller } from "../controls/scroller.tsx";
import type { Check, Counterexample } from "../protocol/program.ts";
import { type FindPlace, PlaceLink } from "./place-link.tsx";
import { shortened, stepKinds } from "./wording.ts";

export interface VerdictActions {
  findPlace: FindPlace;
  onShowStep(step: number): void;
  onRun(entry: string, literals: string[]): void;
}

const mostListed = 30;
const longestValue = 400;

const verdictIcons = {
  differs: "error",
  unknown: "warning",
  agrees: "check",
  unchanged: "check",
} as const;

function Row({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div>
      <dt>{title}</dt>
      <dd>{children}</dd>
    </div>
  );
}

const Value = ({ text }: { text: string }) => <code>{shortened(text, longestValue)}</code>;

type Difference = NonNullable<Counterexample["difference"]>;

/** What one side does at the first difference. */
function Deed({ difference, side }: { difference: Difference; side: "before" | "after" }) {
  const { index, name = "", aspect, element = [], [side]: text } = difference;
  const at = element.length > 0 ? `[${element.slice(0, mostListed).join(", ")}]` : "";
  if (difference.in === "end") return <>{shortened(text)}</>;
  if (difference.in === "printed") {
    return (
      <>
        prints {text ? <Value text={JSON.stringify(text)} /> : "nothing"} as line {index + 1}
      </>
    );
  }
  if (difference.in === "result") {
    return (
      <>
        gives {aspect === "shape" && "the shape "}
        <Value text={text} />
        {at && " at "}
        {at && <Value text={at} />}
        {index > 0 && ` in result ${index}`}
      </>
    );
  }
  const buffer = difference.in === "global" ? `@${name}` : name;
  if (aspect === "freed") {
    return (
      <>
        {side === "after" ? "frees" : "does not free"} <Value text={buffer} />
      </>
    );
  }
  return (
    <>
      leaves <Value text={text} /> in <Value text={buffer + at} />
    </>
  );
}

function Side(props: { found: Counterexample; side: "before" | "after"; findPlace: FindPlace }) {
  const { found, side, findPlace } = props;
  const { difference, fault, [side]: text } = found;
  if (difference) return <Deed difference={difference} side={side} />;
  if (fault && side === "after") {
    return (
      <>
        fails: {shortened(fault.message, longestValue)}{" "}
        {fault.line > 0 && <PlaceLink place={fault} findPlace={findPlace} />}
      </>
    );
  }
  if (text === "undefined") return <>has undefined behaviour</>;
  if (text === "()") return <>runs to its end</>;
  return (
    <>
      gives <Value text={text} />
    </>
  );
}

function Culprit(props: { culprit: NonNullable<Counterexample["culprit"]>; findPlace: FindPlace }) {
  const { culprit, findPlace } = props;
  const { step, firstSuspect, kind, name, pass, patternSpan } = culprit;
  const place = patternSpan ?? (kind !== "pass" && culprit.line > 0 ? culprit : undefined);
  return (
    <Row title="Culprit">
      <span class={`badge kind-${kind}`}>{stepKinds[kind].label}</span> <Value text={name} />
      {pass && ` in the pass ${shortened(pass)}`}, step {step}{" "}
      <PlaceLink place={place} findPlace={findPlace} />
      {firstSuspect < step && (
        <p class="note">Or a step from {firstSuspect} on: the IR after those cannot be run.</p>
      )}
    </Row>
  );
}

function Refutation(props: { name: string; found: Counterexample } & VerdictActions) {
  const { name, found, findPlace, onShowStep, onRun } = props;
  const { arguments: given, culprit } = found;
  const literals = given.map(({ value }) => value);
  return (
    <div class="counterexample">
      <p>
        The rewrite changes what <Value text={`@${name}`} /> computes.
      </p>
      <dl class="values">
        {given.length > 0 && (
          <Row title="For">
            {given.slice(0, mostListed).map(({ name, type, value }, index) => (
              <p key={index}>
                <Value text={`${name} = ${value}`} />
                <code class="note"> : {shortened(type)}</code>
              </p>
            ))}
            {given.length > mostListed && `and ${given.length - mostListed} more`}
            {found.isPadded && (
              <p class="note">with gaps in the dynamic layouts, which Run does not leave</p>
            )}
          </Row>
        )}
        <Row title="The input">
          <Side found={found} side="before" findPlace={findPlace} />
        </Row>
        <Row title="Your result">
          <Side found={found} side="after" findPlace={findPlace} />
        </Row>
        {culprit && <Culprit culprit={culprit} findPlace={findPlace} />}
      </dl>
      <div class="row">
        {culprit && (
          <button type="button" onClick={() => onShowStep(culprit.step)}>
            Show step {culprit.step}
          </button>
        )}
        <button type="button" onClick={() => onRun(name, literals)}>
          {given.length > 0 ? "Run with these arguments" : "Run it"}
        </button>
      </div>
    </div>
  );
}

export function Verdict({ check, ...actions }: { check: Check } & VerdictActions) {
  const { verdict, summary, functions } = check;
  const refuted = functions.filter(({ counterexample }) => counterexample);
  const others = functions.length > 1 ? functions.filter((one) => !one.counterexample) : [];
  const listed = [...refuted, ...others];
  return (
    <Scroller label="Check" class={`banner verdict-${verdict}`}>
      <Icon name={verdictIcons[verdict]} />
      <div>
        {refuted.length === 0 && <p>{summary}</p>}
        {listed.slice(0, mostListed).map(({ name, message, counterexample }, index) =>
          counterexample ? (
            <Refutation key={index} name={name} found={counterexample} {...actions} />
          ) : (
            <p key={index} class="note">
              <code>@{name}</code>: {message}
            </p>
          ),
        )}
        {listed.length > mostListed && <p class="note">and {listed.length - mostListed} more</p>}
      </div>
    </Scroller>
  );
}
