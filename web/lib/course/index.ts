export { bundleCourse, type CourseBundle, readCourse, resolveLink } from "./bundle.ts";
export { checkLesson, type LessonReport } from "./check-lesson.ts";
export { checkSubmission, type JobRunners, type RunJob } from "./check-submission.ts";
export {
  type DiffLine,
  formatTestResult,
  type SubmissionResult,
  type TestResult,
} from "./feedback.ts";
export { type HandIn, longestStudentName, readHandIn, writeHandIn } from "./hand-in.ts";
export {
  type Lesson,
  type LessonFiles,
  type LessonJob,
  lessonJob,
  type WorkFileName,
  type WorkFiles,
} from "./lesson.ts";
export type { LessonTest } from "./lesson-tests.ts";
export { readLesson } from "./read-lesson.ts";
