import type { Lesson } from "mlir-lab/course";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../controls/icon.tsx";
import { Code, Markdown } from "./markdown.tsx";
import type { Study } from "./study.ts";

function Hints({ study }: { study: Study }) {
  const { hints } = study.lesson.value;
  const shown = hints.slice(0, study.entry.hintsShown);
  const left = hints.length - shown.length;
  if (hints.length === 0) return null;
  return (
    <>
      <ol class="hints" aria-label="Hints" aria-live="polite">
        {shown.map((hint) => (
          <li key={hint}>
            <Markdown text={hint} />
          </li>
        ))}
      </ol>
      <button type="button" aria-disabled={left === 0} onClick={() => left > 0 && study.showHint()}>
        {left > 0 ? `Show hint ${shown.length + 1} of ${hints.length}` : "No more hints"}
      </button>
    </>
  );
}

function Solution({ lesson: { solution, explanation } }: { lesson: Lesson }) {
  if (!solution) return null;
  return (
    <details class="solution">
      <summary>Solution</summary>
      {Object.entries(solution).map(([name, text]) => (
        <figure key={name}>
          <figcaption>{name}</figcaption>
          <Code text={text} fence={name.split(".")[1] ?? ""} />
        </figure>
      ))}
      <Markdown text={explanation} />
    </details>
  );
}

export function LessonText({ study }: { study: Study }) {
  const lesson = study.lesson.value;
  const heading = useRef<HTMLHeadingElement>(null);
  // The link that led here is gone, so reading and the keyboard go on from the title.
  useLayoutEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <article class="lesson" aria-label="Lesson">
      <p class="note row">
        Lesson {study.lessons.indexOf(lesson) + 1} of {study.lessons.length}
        {study.entry.passed && (
          <span class="badge good">
            <Icon name="check" /> Passed
          </span>
        )}
      </p>
      <h2 class="lesson-title" tabIndex={-1} ref={heading}>
        {lesson.title}
      </h2>
      <Markdown text={lesson.text} />
      <section class="task" aria-label="Task">
        <h3>Task</h3>
        <Markdown text={lesson.task} />
        <Hints study={study} />
      </section>
      <Solution lesson={lesson} />
    </article>
  );
}
