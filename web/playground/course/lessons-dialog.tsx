import type { Lesson } from "mlir-lab/course";
import { Dialog } from "../controls/dialog.tsx";
import { PassBadge } from "./pass-badge.tsx";
import { linkTo, type Study } from "./study.ts";

/** Neighbours with the same `part` are one. */
function partsOf(lessons: Lesson[]): Lesson[][] {
  const parts: Lesson[][] = [];
  for (const lesson of lessons) {
    const last = parts.at(-1);
    if (last && last[0]?.part === lesson.part) last.push(lesson);
    else parts.push([lesson]);
  }
  return parts;
}

export function LessonsDialog({ study, onClose }: { study: Study; onClose(): void }) {
  const entryOf = (lesson: Lesson) => (
    <li key={lesson.id}>
      <a href={linkTo(lesson)} aria-current={lesson === study.lesson.value} onClick={onClose}>
        <span class="note">{study.lessons.indexOf(lesson) + 1}</span>
        <span class="grow">{lesson.title}</span>
        <PassBadge study={study} lesson={lesson} />
      </a>
    </li>
  );
  return (
    <Dialog title="Lessons" width="wide" onClose={onClose}>
      <div class="course-parts">
        {partsOf(study.lessons).map((lessons, index) => (
          <section key={index}>
            {lessons[0]?.part && <h3>{lessons[0].part}</h3>}
            <ol class="lesson-list">{lessons.map(entryOf)}</ol>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
