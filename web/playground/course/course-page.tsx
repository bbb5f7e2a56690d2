import { useEffect } from "preact/hooks";
import { isODSFile, namesOf } from "../../lib/course/work-files.ts";
import { IconButton } from "../controls/icon.tsx";
import { Notice } from "../controls/notice.tsx";
import { UpdateNotice } from "../offline/update-notice.tsx";
import { PlaygroundLink } from "../panes/playground-link.tsx";
import { Results } from "../panes/results.tsx";
import { SourcePane } from "../panes/sources.tsx";
import { CourseHeader } from "./course-header.tsx";
import { Feedback, summarize } from "./feedback.tsx";
import { LessonSetup } from "./lesson-setup.tsx";
import { LessonText } from "./lesson-text.tsx";
import { linkTo, type Study } from "./study.ts";

function Editors({ study }: { study: Study }) {
  const { sources, assigned } = study;
  // A dialect in ODS and its hooks are long, and would leave the answer little room.
  const hasODS = namesOf(study.lesson.value.starter).some(isODSFile);
  const given = sources.filter((it) => !assigned.includes(it) && (it === "ir" || !hasODS));
  // Four panes would each be too short to read.
  const open = [...assigned, ...given].slice(0, Math.max(3, assigned.length));
  const startOver = () => confirm("Discard your work on this lesson?") && study.startOver();
  return (
    <div class="inputs">
      {study.triedTest.value !== undefined && (
        <Notice icon="info" text={`Input holds the test “${study.triedTest.value}”.`}>
          <button type="button" onClick={() => study.leaveTest()}>
            Back to my input
          </button>
        </Notice>
      )}
      <div class="sources">
        {sources.map((source) => (
          <SourcePane
            key={source}
            session={study}
            source={source}
            startsOpen={open.includes(source)}
            roomForLines={assigned.includes(source) ? 16 : undefined}
          >
            {assigned.includes(source) && <span class="badge kind-pattern">Your answer</span>}
            {!study.canEdit(source) && <span class="badge">Read-only</span>}
          </SourcePane>
        ))}
      </div>
      <LessonSetup study={study} />
      <div class="status-bar">
        <button type="button" class="quiet" onClick={startOver}>
          Start over
        </button>
        <span class="grow">
          <PlaygroundLink session={study} home="./" />
        </span>
        <button type="button" class="primary" title="Ctrl+Enter" onClick={() => study.check()}>
          Check
        </button>
      </div>
    </div>
  );
}

function CheckedElsewhere({ study }: { study: Study }) {
  const lesson = study.checkedElsewhere.value;
  const marking = lesson && study.checks.of(lesson);
  if (!lesson || !marking) return null;
  const dismiss = () => {
    study.checkedElsewhere.value = undefined;
  };
  return (
    <Notice icon="info" text={`Your check of “${lesson.title}” has ended. ${summarize(marking)}`}>
      <a class="link" href={linkTo(lesson)}>
        Go back to it
      </a>
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </Notice>
  );
}

function Notices({ study }: { study: Study }) {
  return (
    <div role="alert">
      {study.isLinkUnknown.value && (
        <Notice text="This link names a lesson that the course does not have." />
      )}
      {study.progress.isAtRisk && (
        <Notice text="Your work is not being saved: the browser's storage is full or switched off, or a newer version of this site has used it. Copy your answer before you close the page." />
      )}
      <CheckedElsewhere study={study} />
      <UpdateNotice session={study} />
    </div>
  );
}

export function CoursePage({ study }: { study: Study }) {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      study.check();
    };
    addEventListener("keydown", onKeyDown, { capture: true });
    return () => removeEventListener("keydown", onKeyDown, { capture: true });
  }, [study]);
  return (
    <>
      <CourseHeader study={study} />
      <main>
        <Notices study={study} />
        <div class="course" key={study.generation.value}>
          <LessonText study={study} />
          <Editors study={study} />
          <Results session={study}>
            <Feedback study={study} />
          </Results>
        </div>
      </main>
    </>
  );
}
