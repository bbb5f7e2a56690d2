import { useState } from "preact/hooks";
import { Brand } from "../controls/brand.tsx";
import { Icon, IconButton } from "../controls/icon.tsx";
import { ReferenceLink } from "../controls/reference-link.tsx";
import { DisplayDialog } from "../dialogs/display-dialog.tsx";
import { HandInDialog } from "./hand-in-dialog.tsx";
import { LessonsDialog } from "./lessons-dialog.tsx";
import { linkTo, type Study } from "./study.ts";

export function CourseHeader({ study }: { study: Study }) {
  const [shown, setShown] = useState<"lessons" | "hand-in" | "display">();
  const close = () => setShown(undefined);
  const { lessons } = study;
  const passed = lessons.filter((lesson) => study.standingOf(lesson) === "passed").length;
  const stepTo = (offset: number, icon: "previous" | "next", label: string) => {
    const lesson = lessons[lessons.indexOf(study.lesson.value) + offset];
    const go = () => lesson && location.assign(linkTo(lesson));
    return <IconButton icon={icon} label={label} isUnavailable={!lesson} onClick={go} />;
  };
  return (
    <header class="top-bar">
      <Brand />
      <nav aria-label="Tools">
        <a href="./">Playground</a>
        <a href="course.html" aria-current="true">
          Course
        </a>
        <ReferenceLink />
      </nav>
      <div class="current-work">
        <button type="button" aria-haspopup="dialog" onClick={() => setShown("lessons")}>
          <Icon name="library" />
          Lessons
          <span class="note">
            {passed} of {lessons.length} <span class="passed-word">passed</span>
          </span>
        </button>
        {stepTo(-1, "previous", "Previous lesson")}
        {stepTo(1, "next", "Next lesson")}
      </div>
      <div class="actions">
        <button
          type="button"
          class="quiet"
          aria-haspopup="dialog"
          onClick={() => setShown("hand-in")}
        >
          <Icon name="download" />
          <span>Hand in</span>
        </button>
        <button
          type="button"
          class="quiet"
          aria-haspopup="dialog"
          onClick={() => setShown("display")}
        >
          <Icon name="display" />
          <span>Display</span>
        </button>
      </div>
      {shown === "lessons" && <LessonsDialog study={study} onClose={close} />}
      {shown === "hand-in" && <HandInDialog study={study} onClose={close} />}
      {shown === "display" && <DisplayDialog onClose={close} />}
    </header>
  );
}
