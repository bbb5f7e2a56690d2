import { PassesField } from "../editor/passes-field.tsx";
import { usesConversion } from "../work/workspace.ts";
import type { Study } from "./study.ts";

function Setting({ name, value }: { name: string; value: string | undefined }) {
  if (!value) return null;
  return (
    <p>
      <b>{name}</b>
      <code>{value}</code>
    </p>
  );
}

/** What a lesson runs on the editors' texts, unless that is only the greedy driver. */
export function LessonSetup({ study }: { study: Study }) {
  const { edit, options, pipeline, starter } = study.lesson.value;
  const { driver, legal, illegal } = options;
  const isAssigned = edit.includes("pipeline.txt");
  const passes = isAssigned ? undefined : (pipeline ?? starter["pipeline.txt"]);
  if (!driver && !passes && !isAssigned) return null;
  return (
    <section class="lesson-setup" aria-label="Driver and passes">
      <Setting name="Driver" value={usesConversion(options) ? `${driver} conversion` : driver} />
      <Setting name="Legal" value={legal?.join(", ")} />
      <Setting name="Illegal" value={illegal?.join(", ")} />
      <Setting name="Passes" value={passes} />
      {isAssigned && (
        <div class="assigned-passes">
          <PassesField
            value={study.work.value.pipeline}
            onChange={(pipeline) => study.edit({ pipeline })}
          />
          <span class="badge kind-pattern">Your answer</span>
        </div>
      )}
    </section>
  );
}
