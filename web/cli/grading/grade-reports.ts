// The grades of a class, in each format. Names and messages are the students' text.

import { formatTestResult, type TestResult } from "../../lib/course/feedback.ts";
import { printable } from "../../lib/diagnostics/format.ts";
import type { Ending } from "../sandbox/sandbox.ts";

export interface Grade {
  submission: string;
  /** The name in a hand-in from the course page. */
  student?: string;
  status: "passed" | "failed" | "unreadable" | Ending;
  /** How many tests passed, of how many. */
  passed: number;
  total: number;
  /** The first thing that is wrong; empty if nothing is. */
  message: string;
  /** Empty if the submission could not be read. */
  tests: TestResult[];
}

export interface Grades {
  version: 1;
  lesson: string;
  submissions: Grade[];
  /** The files and folders that are part of no submission. */
  ignored: string[];
}

export const oneLine = (text: string) => printable(text).replace(/[\n\t]/g, " ");

const hasStudents = (grades: Grade[]) => grades.some(({ student }) => student !== undefined);

function table({ submissions, ignored }: Grades): string {
  const rows = [
    ["student", "submission", "status", "tests", "message"],
    ...submissions.map(({ student = "", submission, status, passed, total, message }) =>
      [student, submission, status, `${passed}/${total}`, message].map(oneLine),
    ),
  ].map((row) => row.slice(hasStudents(submissions) ? 0 : 1));
  const widths = rows[0]?.map((_, i) => Math.max(...rows.map((row) => row[i]?.length ?? 0))) ?? [];
  const lines = rows.map((row) => row.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join("  "));
  const passed = submissions.filter(({ status }) => status === "passed").length;
  const [only, another] = submissions;
  const details = another ? [] : (only?.tests ?? []).filter((test) => !test.passed);
  const others =
    ignored.length === 1 ? "1 other file or folder" : `${ignored.length} other files or folders`;
  const leftOut = ignored.length > 0 ? `; ${others} not graded` : "";
  return [
    ...lines.map((line) => line.trimEnd()),
    ...details.map((test) => `\n${formatTestResult(test)}`),
    `\n${passed} of ${submissions.length} passed${leftOut}\n`,
  ].join("\n");
}

/** A spreadsheet would run a cell that starts like a formula; an apostrophe makes it text. */
function csvCell(value: string | number): string {
  if (typeof value === "number") return String(value);
  const text = oneLine(value).replace(/^(?=\s*[=+\-@\uff1d\uff0b\uff0d\uff20])/, "'");
  return `"${text.replaceAll('"', '""')}"`;
}

function csv({ submissions }: Grades): string {
  const always = ["submission", "status", "passed", "total", "message"] as const;
  const columns = hasStudents(submissions) ? ([...always, "student"] as const) : always;
  const rows = submissions.map((grade) => columns.map((column) => csvCell(grade[column] ?? "")));
  // Without the byte order mark, Excel reads the file in the machine's legacy encoding.
  return `\ufeff${[columns, ...rows].map((row) => `${row.join(",")}\r\n`).join("")}`;
}

function xml(text: string): string {
  return printable(text)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function junitSuite(lesson: string, { submission, student, message, tests }: Grade): string[] {
  const name = xml(oneLine(student === undefined ? submission : `${student} (${submission})`));
  const testCase = (title: string, inside: string) =>
    `    <testcase classname="${name}" name="${xml(title)}">${inside}</testcase>`;
  const failure = (test: TestResult) =>
    `<failure message="${xml(oneLine(test.message))}">${xml(formatTestResult(test))}</failure>`;
  const cases = tests.map((test) => testCase(test.name, test.passed ? "" : failure(test)));
  const errors = tests.length === 0 ? 1 : 0;
  if (errors) cases.push(testCase(lesson, `<error message="${xml(oneLine(message))}"/>`));
  const failures = tests.filter(({ passed }) => !passed).length;
  const counts = `tests="${cases.length}" failures="${failures}" errors="${errors}"`;
  return [`  <testsuite name="${name}" ${counts}>`, ...cases, "  </testsuite>"];
}

function junit({ lesson, submissions }: Grades): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="${xml(lesson)}">`,
    ...submissions.flatMap((grade) => junitSuite(lesson, grade)),
    "</testsuites>\n",
  ].join("\n");
}

const json = (grades: Grades) => `${JSON.stringify(grades)}\n`;

export const gradeFormats = { table, json, junit, csv };
