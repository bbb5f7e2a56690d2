// Reads tests.mlir: IR, with directives in comments that say what must become of it.

import { lessonError, needsVersion2 } from "./lesson.ts";
import { readCall, type TestRun } from "./test-runs.ts";

export interface LessonTest {
  name: string;
  /** Where the test starts in tests.mlir. */
  line: number;
  /** Empty in a lesson whose student writes the input. */
  input: string;
  /** In such a lesson: IR that is put after the student's. */
  appended?: string;
  hint?: string;
  /** The first whose `text` is in the failure's message takes the place of `hint`. */
  specialHints?: { text: string; hint: string }[];
  /** The test is not about patterns, so what they did or left undone would mislead. */
  hidesReasons?: boolean;
  /** The input must be rejected, with a message that holds this text. */
  error?: string;
  /** What the result is compared with. Without `ir`, that is the input. */
  reference?: { relation: "identical" | "equivalent"; ir?: string; line: number };
  /** How often a text must occur in the printed result; "some" is at least once. */
  counts: { text: string; times: number | "some" }[];
  /** A call of the result, and what must come of it. */
  run?: TestRun;
}

interface Circumstances {
  version: number;
  studentWritesInput: boolean;
}

const directivesOfRuns = ["run", "gives", "prints"];
const directivesOfVersion2 = ["append", ...directivesOfRuns];

const directives = [
  "test",
  "hint",
  "hint-if",
  "no-reasons",
  "expected",
  "unchanged",
  "equivalent",
  "contains",
  "lacks",
  "count",
  "error",
  ...directivesOfVersion2,
];

const hasCode = (ir: string) => ir.replace(/\/\/.*/g, "").trim() !== "";

class TestReader {
  private readonly test: LessonTest;
  private readonly input: string[] = [];
  private referenceLines: string[] | undefined;
  private needsReference = false;
  private isAppended = false;

  constructor(
    private readonly file: string,
    name: string,
    line: number,
    private readonly studentWritesInput: boolean,
  ) {
    this.test = { name, line, input: "", counts: [] };
  }

  addLine(text: string): void {
    (this.referenceLines ?? this.input).push(text);
  }

  private addToRun(directive: string, text: string, fail: (message: string) => Error): void {
    const { run } = this.test;
    if (directive === "run") {
      if (run) throw fail("a test has only one @run");
      const call = readCall(text);
      if (!call) throw fail("write '@run FUNCTION(ARGUMENT, ...)'");
      this.test.run = call;
    } else if (!run) {
      throw fail(`@${directive} goes after @run`);
    } else if (directive === "prints") {
      run.prints = [...(run.prints ?? []), text];
    } else {
      if (!text || run.gives) throw fail("write '@gives RESULT, ...', once");
      run.gives = text;
    }
  }

  addDirective(directive: string, text: string, line: number): void {
    const { test } = this;
    const fail = (message: string) => lessonError(this.file, line, message);
    // A blank keeps the lines of the reference in step with those of the file.
    this.referenceLines?.push("");
    if (directive === "hint") {
      test.hint = test.hint ? `${test.hint} ${text}` : text;
    } else if (directive === "hint-if") {
      const [, wanted, hint] = /^"([^"]+)"\s+(.+)/.exec(text) ?? [];
      if (!wanted || !hint) throw fail(`write '@hint-if "TEXT" HINT'`);
      test.specialHints = [...(test.specialHints ?? []), { text: wanted, hint }];
    } else if (directive === "no-reasons") {
      if (text) throw fail("nothing may follow @no-reasons on its line");
      test.hidesReasons = true;
    } else if (directive === "append") {
      if (text) throw fail("nothing may follow @append on its line");
      if (!this.studentWritesInput) throw fail("@append is for a student who writes input.mlir");
      if (test.reference) throw fail("@append and its IR go before the IR to compare with");
      this.isAppended = true;
    } else if (directivesOfRuns.includes(directive)) {
      this.addToRun(directive, text, fail);
    } else if (directive === "error") {
      test.error = text;
    } else if (directive === "count") {
      const [, times, counted] = /^(\d+)\s+(.+)/.exec(text) ?? [];
      if (!counted) throw fail("write '@count NUMBER TEXT'");
      test.counts.push({ text: counted, times: Number(times) });
    } else if (directive === "contains" || directive === "lacks") {
      if (!text) throw fail(`write '@${directive} TEXT'`);
      test.counts.push({ text, times: directive === "lacks" ? 0 : "some" });
    } else {
      if (text) throw fail(`nothing may follow @${directive} on its line`);
      if (test.reference) throw fail("a test has only one of @expected, @unchanged, @equivalent");
      test.reference = { relation: directive === "equivalent" ? directive : "identical", line };
      this.needsReference = directive === "expected";
      const inputIsComplete = this.studentWritesInput || hasCode(this.input.join("\n"));
      if (directive !== "unchanged" && inputIsComplete) this.referenceLines = [];
    }
  }

  finish(): LessonTest {
    const { test, studentWritesInput } = this;
    const fail = (message: string) => lessonError(this.file, test.line, message);
    const reference = this.referenceLines?.join("\n") ?? "";
    if (test.reference && hasCode(reference)) test.reference.ir = reference;
    else if (this.needsReference)
      throw fail("@expected goes between the input and the expected IR");

    const input = this.input.join("\n").trim();
    if (this.isAppended) {
      if (!hasCode(input)) throw fail("put IR after @append");
      test.appended = `${input}\n`;
    } else if (hasCode(input) === studentWritesInput) {
      throw fail(
        studentWritesInput
          ? "the student writes input.mlir in this lesson, so a test has no input of its own"
          : "this test has no input; put IR after @test",
      );
    }
    if (studentWritesInput && test.reference && !test.reference.ir) {
      throw fail("the student writes input.mlir in this lesson, so give IR to compare it with");
    }
    if (test.run && !test.run.gives && !test.run.prints) {
      throw fail("say what must come of @run, with @gives or @prints");
    }
    const looksAtResult = Boolean(test.reference || test.run) || test.counts.length > 0;
    if (looksAtResult === (test.error !== undefined)) {
      throw fail(
        looksAtResult
          ? "a test with @error has no result to look at"
          : "this test checks nothing; add @expected, @unchanged, @equivalent or another directive",
      );
    }
    return { ...test, input: studentWritesInput ? "" : `${input}\n` };
  }
}

export function readTests(
  file: string,
  text: string,
  { version, studentWritesInput }: Circumstances,
): LessonTest[] {
  const readers: TestReader[] = [];
  text.split("\n").forEach((line, index) => {
    const [, directive, rest = ""] = /^\s*\/\/\s*@(\S+)(.*)/.exec(line) ?? [];
    const fail = (message: string) => lessonError(file, index + 1, message);
    const reader = readers.at(-1);
    if (directive !== undefined && !directives.includes(directive)) {
      throw fail(`there is no directive @${directive}; there are @${directives.join(", @")}`);
    }
    if (directive && version === 1 && directivesOfVersion2.includes(directive)) {
      throw fail(needsVersion2(`@${directive}`));
    }
    if (directive === "test") {
      if (!rest.trim()) throw fail("give this test a name: '// @test What it shows'");
      readers.push(new TestReader(file, rest.trim(), index + 1, studentWritesInput));
    } else if (!reader) {
      if (directive || hasCode(line)) throw fail("this comes before the first '// @test NAME'");
    } else if (directive) {
      reader.addDirective(directive, rest.trim(), index + 1);
    } else {
      reader.addLine(line);
    }
  });
  if (readers.length === 0) throw lessonError(file, 1, "a lesson needs a test: '// @test NAME'");
  return readers.map((reader) => reader.finish());
}
