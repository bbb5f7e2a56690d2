// The grades of a class, in each format. Names and messages are the students' text.

import { formatTestResult, type TestResult } from "../lib/course/feedback.ts";
import { printable } from "../lib/diagnostics/format.ts";
import type { Ending } from "./sandbox.ts";

export interface Grade {
  submission: string;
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
}

export const oneLine = (text: string) => printable(text).replace(/[\n\t]/g, " ");

function table({ submissions }: Grades): string {
  const rows = [
    ["submission", "status", "tests", "message"],
    ...submissions.map(({ submission, status, passed, total, message }) =>
      [submission, status, `${passed}/${total}`, message].map(oneLine),
    ),
  ];
  const widths = [0, 1, 2].map((column) =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0)),
  );
  const lines = rows.map((row) => row.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join("  "));
  const passed = submissions.filter(({ status }) => status === "passed").length;
  const [only, another] = submissions;
  const details = another ? [] : (only?.tests ?? []).filter((test) => !test.passed);
  return [
    ...lines.map((line) => line.trimEnd()),
    ...details.map((test) => `\n${formatTestResult(test)}`),
    `\n${passed} of ${submissions.length} passed\n`,
  ].join("\n");
}

/** A spreadsheet would run a cell that starts like a formula; an apostrophe makes it text. */
function csvCell(value: string | number): string {
  if (typeof value === "number") return String(value);
  const text = oneLine(value).replace(/^(?=\s*[=+\-@\uff1d\uff0b\uff0d\uff20])/, "'");
  return `"${text.replaceAll('"', '""')}"`;
}

function csv({ submissions }: Grades): string {
  const columns = ["submission", "status", "passed", "total", "message"] as const;
  const rows = submissions.map((grade) => columns.map((column) => csvCell(grade[column])));
  return [columns, ...rows].map((row) => `${row.join(",")}\r\n`).join("");
}

function xml(text: string): string {
  return printable(text)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function junitSuite(lesson: string, { submission, message, tests }: Grade): string[] {
  const name = xml(oneLine(submission));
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
