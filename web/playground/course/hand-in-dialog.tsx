import { strToU8, zipSync } from "fflate";
import type { Lesson } from "mlir-lab/course";
import { useState } from "preact/hooks";
import { longestStudentName, writeHandIn } from "../../lib/course/hand-in.ts";
import { Dialog } from "../controls/dialog.tsx";
import { Icon } from "../controls/icon.tsx";
import { counted } from "../views/wording.ts";
import { downloadText } from "../work/files.ts";
import { fingerprintOfAnswer } from "./passes.ts";
import { loadStudentName, storeStudentName } from "./progress.ts";
import type { Study } from "./study.ts";

function download(study: Study, student: string, lessons: Lesson[]): string {
  const answers = lessons.map((lesson) => ({ lesson, files: study.answerTo(lesson) }));
  const { name, files } = writeHandIn(student, answers);
  const entries = Object.entries(files).map(([path, text]) => [path, strToU8(text)]);
  downloadText(`${name}.zip`, zipSync(Object.fromEntries(entries)));
  return `${name}.zip`;
}

/** What goes into the file is what the editors hold now, which need not be what once passed. */
function describeAnswer(study: Study, lesson: Lesson): [tone: string, text: string] {
  const standing = study.standingOf(lesson);
  if (standing === "outdated") return ["warn", "New tests: check again"];
  if (standing === "open")
    return study.hasBegun(lesson) ? ["warn", "Not passed"] : ["", "Not begun"];
  const now = fingerprintOfAnswer(study.answerTo(lesson));
  const { passedAnswer } = study.progress.of(lesson.id);
  if (passedAnswer === undefined) return ["warn", "Passed earlier: check again"];
  return passedAnswer === now ? ["good", "Passed"] : ["warn", "Edited since it passed"];
}

export function HandInDialog({ study, onClose }: { study: Study; onClose(): void }) {
  const [student, setStudent] = useState(loadStudentName);
  const [saved, setSaved] = useState<string>();
  const current = study.lesson.value;
  const shown = study.lessons.filter((lesson) => lesson === current || study.hasBegun(lesson));
  const untouched = study.lessons.length - shown.length;
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    storeStudentName(student.trim());
    const isAll = event.submitter?.getAttribute("value") === "all";
    setSaved(download(study, student.trim(), isAll ? study.lessons : [current]));
  };
  return (
    <Dialog title="Hand in" width="narrow" onClose={onClose}>
      <form class="hand-in" onSubmit={onSubmit}>
        <p>
          This saves your answers, as they are now, in a zip file for your teacher. Nothing is
          uploaded.
        </p>
        <label class="row">
          Your name
          <input
            class="grow"
            autocomplete="name"
            autofocus
            required
            pattern=".*\S.*"
            maxLength={longestStudentName}
            value={student}
            onInput={(event) => setStudent(event.currentTarget.value)}
          />
        </label>
        <div class="row">
          <button type="submit" class="primary">
            <Icon name="download" />
            Download this lesson
          </button>
          <button type="submit" value="all">
            <Icon name="download" />
            Download all lessons
          </button>
        </div>
        <p role="status">{saved && `Downloaded as ${saved}`}</p>
        <ul aria-label="Your answers">
          {shown.map((lesson) => {
            const [tone, text] = describeAnswer(study, lesson);
            return (
              <li key={lesson.id} class="row">
                <span class="grow">
                  {study.lessons.indexOf(lesson) + 1}. {lesson.title}
                </span>
                <span class={`badge ${tone}`}>{text}</span>
              </li>
            );
          })}
        </ul>
        {untouched > 0 && <p class="note">{counted(untouched, "other lesson")} not begun.</p>}
      </form>
    </Dialog>
  );
}
