// lessons.json: the lessons of a site, in order, as the course page fetches them.

import * as v from "valibot";
import { type Lesson, type LessonFiles, lessonError } from "./lesson.ts";
import { withoutSolution } from "./lesson-text.ts";
import { isLessonFile, readLesson } from "./read-lesson.ts";
import { describeNewer } from "./stored.ts";

export interface CourseBundle {
  version: 1;
  lessons: { folder: string; files: LessonFiles; attachments?: string[] }[];
}

/** The path that a relative link names; undefined for any other link. */
export function pathOfLink(link: string): string | undefined {
  if (/^([a-z][\w+.-]*:|[/#?]|$)/i.test(link)) return undefined;
  let path = link.replace(/[?#].*/s, "");
  try {
    path = decodeURIComponent(path);
  } catch {
    // Then its percent signs are part of the name.
  }
  const parts = path.split(/[\\/]/).filter((part) => part !== "" && part !== ".");
  return parts.join("/");
}

/** Where a site keeps one of a lesson's `attachments`, from its own folder. */
export const attachmentPath = ({ id }: Lesson, attachment: string) => `lessons/${id}/${attachment}`;

export const urlOfPath = (path: string) => encodeURI(path).replace(/[?#]/g, encodeURIComponent);

/** Where a link in a lesson's text leads, from the course page. */
export function resolveLink(lesson: Lesson, link: string): string {
  const path = pathOfLink(link);
  if (!path || !lesson.attachments?.includes(path)) return link;
  return urlOfPath(attachmentPath(lesson, path)) + link.replace(/^[^?#]*/, "");
}

/** Wrong and other right answers are for the lesson's author, and always stay out. So may the solutions. */
export function bundleCourse(
  lessons: Readonly<CourseBundle["lessons"]>,
  { solutions = true }: { solutions?: boolean } = {},
): CourseBundle {
  const isPublished = (path: string) =>
    isLessonFile(path) &&
    !/^(wrong|right)\//.test(path) &&
    (solutions || !path.startsWith("solution/"));
  const bundle: CourseBundle = {
    version: 1,
    lessons: lessons.map(({ folder, files, attachments }) => {
      const published = Object.entries(files).filter(([path]) => isPublished(path));
      const texts = Object.fromEntries(published);
      if (!solutions && texts["lesson.md"])
        texts["lesson.md"] = withoutSolution(texts["lesson.md"]);
      return { folder, files: texts, ...(attachments && { attachments }) };
    }),
  };
  readCourse(bundle);
  return bundle;
}

const storedCourse = v.object({
  version: v.literal(1),
  lessons: v.array(
    v.object({
      folder: v.string(),
      files: v.record(v.string(), v.string()),
      attachments: v.nullish(v.array(v.string())),
    }),
  ),
});

/** Reads the parsed JSON of a bundle, or throws an `MLIRError`. */
export function readCourse(bundle: unknown): Lesson[] {
  const fail = (message: string) => lessonError("lessons.json", 0, message);
  if (!v.is(storedCourse, bundle)) {
    throw fail(
      describeNewer(bundle, "course") ?? "this is not a course; 'mlir-lab site' writes one",
    );
  }
  const course = bundle.lessons.map(({ folder, files, attachments }) => ({
    ...readLesson(folder, files),
    ...(attachments && { attachments }),
  }));
  const twice = course.find(({ id }, index) => course.findIndex((l) => l.id === id) < index);
  if (twice) throw fail(`two lessons are called '${twice.id}'; rename the folder of one`);
  return course;
}
