import type { Lesson } from "mlir-lab/course";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Code, Markdown } from "./markdown.tsx";
import { PassBadge } from "./pass-badge.tsx";
import type { Study } from "./study.ts";

function Hints({ study }: { study: Study }) {
  const lesson = study.lesson.value;
  const { hints } = lesson;
  const shown = hints.slice(0, study.entry.hintsShown);
  const left = hints.length - shown.length;
  if (hints.length === 0) return null;
  return (
    <>
      <ol class="hints" aria-label="Hints" aria-live="polite">
        {shown.map((hint) => (
          <li key={hint}>
            <Markdown text={hint} lesson={lesson} />
          </li>
        ))}
      </ol>
      <button type="button" aria-disabled={left === 0} onClick={() => left > 0 && study.showHint()}>
        {left > 0 ? `Show hint ${shown.length + 1} of ${hints.length}` : "No more hints"}
      </button>
    </>
  );
}

function Solution({ lesson }: { lesson: Lesson }) {
  const { solution, explanation } = lesson;
  if (!solution) return null;
  return (
    <details class="solution">
      <summary>Solution</summary>
      {Object.entries(solution).map(([name, text]) => (
        <figure key={name}>
          <figcaption>{name}</figcaption>
          <Code text={text ?? ""} fence={name.split(".").at(-1) ?? ""} />
        </figure>
      ))}
      <Markdown text={explanation} lesson={lesson} />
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
        {lesson.part && ` · ${lesson.part}`}
        <PassBadge study={study} lesson={lesson} />
      </p>
      <h2 class="lesson-title" tabIndex={-1} ref={heading}>
        {lesson.title}
      </h2>
      <Markdown text={lesson.text} lesson={lesson} />
      <section class="task" aria-label="Task">
        <h3>Task</h3>
        <Markdown text={lesson.task} lesson={lesson} />
        <Hints study={study} />
      </section>
      <Solution lesson={lesson} />
      {lesson.afterword && <Markdown text={lesson.afterword} lesson={lesson} />}
    </article>
  );
}
