import { expect, test } from "vitest";
import { replies } from "../../web/playground/protocol/messages.ts";
import { read } from "../../web/playground/protocol/schemas.ts";
import { deserialize, NewerFormatError } from "../../web/playground/work/workspace.ts";

const open = (fields) => deserialize(JSON.stringify({ version: 1, ...fields }));

test("stored work needs only its version, and has the documented defaults", () => {
  expect(open({})).toStrictEqual({
    title: "Untitled",
    ir: "",
    patterns: "",
    patternLanguage: "pdll",
    dialects: [{ name: "dialect.mlir", text: "" }],
    script: "",
    pipeline: "",
    options: {
      fold: true,
      dce: true,
      cseConstants: true,
      topDown: false,
      regionSimplification: undefined,
      maxIterations: undefined,
      maxRewrites: undefined,
      allowUnregisteredDialects: false,
      pipelineOnly: false,
      tracePasses: true,
      driver: undefined,
      legal: undefined,
      illegal: undefined,
      engine: undefined,
    },
    check: false,
    exec: { entry: undefined, arguments: [], of: "result" },
    struct: expect.stringMatching(/^!llvm.struct</),
    target: "x86_64-linux-gnu",
    view: "result",
    step: 0,
    op: undefined,
  });
});

test("null stands for the default, and unknown fields are dropped", () => {
  const defaults = open({});
  const nulls = (fields) => Object.fromEntries(Object.keys(fields).map((name) => [name, null]));
  expect(open({ ...nulls(defaults), later: 1 })).toStrictEqual(defaults);
  expect(open({ options: { ...nulls(defaults.options), later: 1 } })).toStrictEqual(defaults);
});

test("the dialect of version 1 becomes a file, and a field that it did not have is dropped", () => {
  const { dialects } = open({ dialect: "a\r\nb", dialects: "unknown then" });
  expect(dialects).toEqual([{ name: "dialect.mlir", text: "a\nb" }]);
});

test("every kind of line end becomes an editor's", () => {
  expect(open({ script: "a\r\nb\rc\n" }).script).toBe("a\nb\nc\n");
});

test.each([
  [{ ir: 7 }, "ir: expected text"],
  [{ check: "yes" }, "check: expected true or false"],
  [{ patternLanguage: "cpp" }, "patternLanguage: expected one of pdl, pdll, drr"],
  [{ dialect: 7 }, "dialect: expected text"],
  ...[
    [["a.txt"], "a name must end in .td, .mlir or .irdl"],
    [["../a.td"], "a name cannot have a folder, a quote or a leading -"],
    [["--script=a.td"], "a name cannot have a folder, a quote or a leading -"],
    [["input.mlir"], "input.mlir is the name of another editor's text"],
    [["a.td", "a.td"], "there is already a file a.td"],
  ].map(([names, message]) => [
    { version: 2, dialects: names.map((name) => ({ name })) },
    `dialects: ${message}`,
  ]),
  [{ options: { driver: "fast" } }, "options: driver: expected one of greedy, walk, partial, full"],
  [{ options: { legal: "arith" } }, "options: legal: expected a list"],
  [{ exec: { arguments: [3] } }, "exec: arguments: expected text"],
  [{ exec: { of: "both" } }, "exec: of: expected one of input, result"],
  [{ options: "none" }, "options: expected an object"],
  [{ op: { name: "a.b", line: 1, column: 1 } }, "op: made: expected a value"],
  ...[0, 1.5, "1", 2 ** 31].map((maxIterations) => [
    { options: { maxIterations } },
    "options: maxIterations: expected a whole number from 1 to 2147483647",
  ]),
])("%j is refused by its field's name", (fields, message) => {
  expect(() => open(fields)).toThrow(new TypeError(message));
});

test("a newer version is refused as such, whatever its fields hold", () => {
  expect(() => open({ version: 3, ir: 7 })).toThrow(NewerFormatError);
});

test("a reply keeps only what is named, and no notes of notes", () => {
  const error = { file: "a", line: 1, column: 2, severity: "error", message: "wrong" };
  const note = { ...error, severity: "note", notes: [] };
  const forged = { ...error, markup: "<b>", notes: [{ ...note, notes: [note] }] };
  expect(read(replies.emit, { output: "", diagnostics: [forged], more: 1 })).toEqual({
    output: "",
    diagnostics: [{ ...error, notes: [note] }],
  });
});

test("a reply's list of holes is refused at the first", () => {
  const diagnostics = new Array(2 ** 32 - 1);
  expect(() => read(replies.emit, { output: "", diagnostics })).toThrow(
    "diagnostics: expected an object",
  );
});

test("a reply's run and counterexample are held to their schemas", () => {
  const lists = { diagnostics: [], dialects: [], stepGroups: [] };
  const reply = { status: "ok", output: "", hasConversion: false, ...lists };
  const execution = { entry: "f", finished: true, results: [{}] };
  expect(() => read(replies.run, { ...reply, execution })).toThrow(
    "execution: results: expected text",
  );
  const culprit = { file: "", line: 0, column: 0, step: -1 };
  const counterexample = { arguments: [], before: "0", after: "1", culprit };
  const functions = [{ name: "f", verdict: "differs", message: "", counterexample }];
  const check = { verdict: "differs", summary: "", functions };
  expect(() => read(replies.run, { ...reply, check })).toThrow(
    "check: functions: counterexample: culprit: step: expected a whole number",
  );
});
