import { Icon, IconButton } from "../controls/icon.tsx";
import { Scroller } from "../controls/scroller.tsx";
import type { Reply } from "../protocol/messages.ts";
import { DiagnosticList } from "../views/diagnostics-view.tsx";
import { counted } from "../views/wording.ts";
import type { Marking } from "./checks.ts";
import { textIn } from "./lesson-work.ts";
import { Code, Markdown } from "./markdown.tsx";
import { linkTo, type Study } from "./study.ts";

type Test = Reply<"test">[number];

const signs = { same: " ", missing: "-", extra: "+" };

function Diff({ lines }: { lines: Test["diff"] }) {
  if (lines.length === 0) return null;
  return (
    <figure>
      <figcaption>Expected (-) and yours (+)</figcaption>
      <div class="test-diff">
        {lines.map(({ kind, text }, index) => (
          <pre key={index} class={`line-${kind}`}>
            {signs[kind]} {text}
          </pre>
        ))}
      </div>
    </figure>
  );
}

function FailedTest({ study, test, isOpen }: { study: Study; test: Test; isOpen: boolean }) {
  const { name, message, diagnostics, reasons, hint, input, diff, found } = test;
  const hasOwnInput = !study.assigned.includes("ir");
  return (
    <details open={isOpen}>
      <summary>
        <span class="visually-hidden">Failed: </span>
        {name}
      </summary>
      {!diagnostics[0]?.message.startsWith(message) && (
        // A reason gets a capital, which a function's name must not.
        <p class={message.startsWith("@") ? undefined : "reason"}>{message}</p>
      )}
      <DiagnosticList diagnostics={diagnostics} findPlace={study.findPlace} />
      {reasons.map((reason) => (
        <p key={reason} class="reason note">
          {reason}
        </p>
      ))}
      {hint && <Markdown text={`**Hint:** ${hint}`} lesson={study.lesson.value} />}
      <Diff lines={diff} />
      {found && (
        <figure>
          <figcaption>Your result</figcaption>
          <Code text={found} fence="mlir" />
        </figure>
      )}
      {hasOwnInput && (
        <figure>
          <figcaption>
            The test's input.{" "}
            <button type="button" class="link" onClick={() => study.tryTest(test)}>
              Try it in the editor
            </button>
          </figcaption>
          <Code text={input} fence="mlir" />
        </figure>
      )}
    </details>
  );
}

export function summarize({ tests, failure, download }: Marking): string {
  if (download !== undefined) return "Loading the full engine…";
  if (!tests) return failure ? `The tests did not finish: ${failure}.` : "Checking…";
  const passed = tests.filter(({ passed }) => passed).length;
  const all = counted(tests.length, "test");
  return passed === tests.length
    ? `Correct: ${all} passed.`
    : `Not yet: ${passed} of ${all} passed.`;
}

export function Feedback({ study }: { study: Study }) {
  const marking = study.checks.of(study.lesson.value);
  if (!marking) return null;
  const { tests, failure, download } = marking;
  const failed = tests?.filter(({ passed }) => !passed) ?? [];
  const isRight = tests !== undefined && failed.length === 0;
  const isStale = study.lesson.value.edit.some(
    (name) => textIn(study.work.value, name) !== textIn(marking.work, name),
  );
  const next = study.lessons[study.lessons.indexOf(study.lesson.value) + 1];
  const verdict = isRight ? "right" : tests || failure ? "wrong" : "pending";
  const close = () => study.checks.discard(study.lesson.value);
  return (
    <section class="feedback" aria-label="Feedback" aria-busy={verdict === "pending"}>
      <div class={`feedback-summary is-${verdict}`}>
        {verdict !== "pending" && <Icon name={isRight ? "check" : "error"} />}
        <p role="status">
          <strong>{summarize(marking)}</strong> {isStale && "You have edited since."}
        </p>
        {download !== undefined && (
          <progress aria-label="Loading the full engine" value={download} />
        )}
        {isRight && next && <a href={linkTo(next)}>Next: {next.title}</a>}
        {verdict !== "pending" && (
          <IconButton icon="close" label="Close the feedback" onClick={close} />
        )}
      </div>
      {failed.length > 0 && (
        <Scroller label="Failed tests" class="failed-tests">
          {failed.map((test, index) => (
            <FailedTest key={index} study={study} test={test} isOpen={index === 0} />
          ))}
        </Scroller>
      )}
    </section>
  );
}
